#pragma once

#include "chart/sl-layout.h"
#include "chart/sl-trace-index.h"
#include "model/sl-scope.h"

#define SL_OVERVIEW_COLUMNS 2048

/* A trace made ready for painting under one set of settings. It does not change, so any thread may
 * paint it. Making one takes time in proportion to the trace; painting does not. */
typedef struct
{
  SlTrace *trace;
  SlChartSettings settings;
  SlTraceIndex *index;
  SlPalette *palette;
  SlSummary *summary;
  SlSummary *highlight; /* NULL unless something is highlighted, which dims the rest */
  SlLaneSet *lanes;     /* those that are neither hidden nor filtered out */
  SlLayout layout;
  GBytes *busy_shares; /* of what a filter leaves; NULL unless one hides the rest */

  /* How many rows are busy across the whole trace, and where highlighted items are. */
  float activity[SL_OVERVIEW_COLUMNS];
  gboolean hits[SL_OVERVIEW_COLUMNS];
} SlChart;

/* Shares what it can with @previous. That and @settings may be NULL. It applies a filter that has
 * no matches yet, and drops one that does not fit the trace. */
SlChart *sl_chart_new (SlTrace *trace, const SlChartSettings *settings, const SlChart *previous);

/* The same chart with rows that fill @height. It is quick. */
SlChart *sl_chart_fit (SlChart *chart, double height);
SlChart *sl_chart_ref (SlChart *chart);
void sl_chart_unref (SlChart *chart);

/* Its lanes and its filter within @range. It is valid as long as the chart. */
SlScope sl_chart_get_scope (const SlChart *chart, SlRange range);

/* As sl_busy_shares_new() gives them for what it shows of the main range. */
const double *sl_chart_get_busy_shares (const SlChart *chart);

/* The legend of a picture of @range: an SlPaletteEntry for each label that is shown there, with its
 * count there, most frequent first. */
GArray *sl_chart_dup_legend (const SlChart *chart, SlRange range);

/* The legend of a screen: the labels that can be seen in @range, on the pinned tracks and those
 * from
 * @first to @last, with their counts and their times there. Hidden labels are among them. With
 * @lists_all the others follow. */
GArray *sl_chart_dup_legend_in_sight (const SlChart *chart,
                                      SlRange range,
                                      guint first,
                                      guint last,
                                      gboolean by_count,
                                      gboolean lists_all);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlChart, sl_chart_unref)
