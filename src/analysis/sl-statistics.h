#pragma once

#include "base/sl-job.h"
#include "model/sl-lane-set.h"

typedef struct
{
  guint32 name; /* a string number */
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

/* An array of SlNameStatistics for the intervals that reach into @range, with their times clipped
 * to it, by total descending and then name. NULL if the job was cancelled. */
GArray *sl_statistics_by_name (SlTrace *trace, SlRange range, SlJob *job);

/* The trace's counts, with those of what is drawn narrowed to @range. */
SlCounts sl_statistics_count (SlTrace *trace, SlRange range);

/* The same two for @lanes only. */
GArray *sl_statistics_by_name_on_lanes (SlTrace *trace,
                                        SlRange range,
                                        SlLaneSet *lanes,
                                        SlJob *job);
SlCounts sl_statistics_count_on_lanes (SlTrace *trace, SlRange range, SlLaneSet *lanes);

/* How many processes, threads that are not async, and lanes of any kind @lanes has. */
typedef struct
{
  guint processes;
  guint threads;
  guint lanes;
} SlLaneCounts;

SlLaneCounts sl_statistics_count_lanes (SlTrace *trace, SlLaneSet *lanes);

/* Whether an interval counts as part of a range: it overlaps it, or has no length and lies in it.
 */
static inline gboolean
sl_span_reaches (const SlSpan *span, SlRange range)
{
  if (span->start == span->end)
    return span->start >= range.start && span->start <= range.end;
  return span->start < range.end && span->end > range.start;
}

static inline gint64
sl_span_get_clipped_duration (const SlSpan *span, SlRange range)
{
  return MIN (span->end, range.end) - MAX (span->start, range.start);
}

/* The items of one row that reach into @range: from @first up to but not including @last. */
void sl_lane_find_in_range (const SlLane *lane,
                            const SlSpan *spans,
                            guint row,
                            SlRange range,
                            SlItem *first,
                            SlItem *last);
