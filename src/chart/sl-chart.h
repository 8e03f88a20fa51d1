#pragma once

#include "chart/sl-layout.h"
#include "chart/sl-trace-index.h"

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

  /* How many rows are busy across the whole trace, and where highlighted items are. */
  float activity[SL_OVERVIEW_COLUMNS];
  gboolean hits[SL_OVERVIEW_COLUMNS];
} SlChart;

/* Shares what it can with @previous, and keeps its colours. That and @settings may be NULL. */
SlChart *sl_chart_new (SlTrace *trace, const SlChartSettings *settings, const SlChart *previous);
SlChart *sl_chart_ref (SlChart *chart);
void sl_chart_unref (SlChart *chart);

/* The legend of a picture of @range: an SlPaletteEntry for each label that is shown there, with its
 * count there, most frequent first. */
GArray *sl_chart_dup_legend (const SlChart *chart, SlRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlChart, sl_chart_unref)
