#pragma once

#include "analysis/sl-grouping.h"
#include "model/sl-scope.h"

typedef struct
{
  guint32 name; /* a string number, or the code of a group */
  SlItem longest;
  guint64 count;
  SlTimeSum total;
  SlTimeSum self;
  gint64 min;
  gint64 mean;
  gint64 p50; /* percentiles are nearest ranks */
  gint64 p95;
  gint64 max;
} SlNameStatistics;

/* An array of SlNameStatistics for the intervals in @scope, with their times clipped to it,
 * by total descending and then name. NULL if the job was cancelled. */
GArray *sl_statistics_by_name (SlTrace *trace, SlScope scope, SlJob *job);

/* The first @top of those, or of the groups of a @grouping, which among millions is much less work.
 * @n_more counts the others. */
GArray *sl_statistics_of_leading (SlTrace *trace,
                                  SlScope scope,
                                  const SlGrouping *grouping,
                                  guint top,
                                  guint *n_more,
                                  SlJob *job);

/* The trace's counts, with those of what is drawn narrowed to @scope. */
SlCounts sl_statistics_count (SlTrace *trace, SlScope scope);

/* How many processes, threads that are not async, and lanes of any kind @lanes has. */
typedef struct
{
  guint processes;
  guint threads;
  guint lanes;
} SlLaneCounts;

SlLaneCounts sl_statistics_count_lanes (SlTrace *trace, SlLaneSet *lanes);
