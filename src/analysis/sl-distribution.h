#pragma once

#include "analysis/sl-statistics.h"

#define SL_HISTOGRAM_MAX_BINS 32

/* The durations of one name. Bin i holds those from edges[i] up to but not including edges[i + 1].
 * The bins grow by a constant factor where the longest is many times the shortest. */
typedef struct
{
  guint n_bins;
  gboolean is_logarithmic;
  gint64 edges[SL_HISTOGRAM_MAX_BINS + 1];
  guint64 counts[SL_HISTOGRAM_MAX_BINS];
} SlHistogram;

/* @row must come from the statistics of the same @scope and @grouping. */
SlHistogram sl_histogram_new (SlTrace *trace,
                              const SlNameStatistics *row,
                              SlScope scope,
                              const SlGrouping *grouping);

typedef struct
{
  SlCounter *counter;
  double min;
  double max;
  double mean; /* weighted by how long each value holds; gaps do not count */
  gsize peak;  /* the first sample with the maximum */
} SlCounterStatistics;

/* An array of SlCounterStatistics for the counters that have a value within @scope. */
GArray *sl_statistics_by_counter (SlTrace *trace, SlScope scope);
