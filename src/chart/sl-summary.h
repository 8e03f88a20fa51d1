#pragma once

#include "chart/sl-palette.h"
#include "chart/sl-viewport.h"
#include "model/sl-item-set.h"

/* What makes a frame cost by pixels and not by events: for each row, a tree that knows when each
 * run of intervals starts and ends, how busy it is, and which colour dominates it. Sampling
 * descends only until a run is narrower than a pixel. Both ends of such a run are real events, so
 * no gap is painted over and no event is lost. */
typedef struct _SlSummary SlSummary;

/* One row that stands for several lanes, or for the rows of one from some row on: the union of
 * their intervals. */
typedef struct _SlMergedRow SlMergedRow;

typedef struct
{
  float busy;    /* the share of the column that is covered */
  SlColor color; /* 0 if nothing touches the column */
  SlItem item;   /* one of that colour */
} SlPixelColumn;

/* An interval that is wide enough for an outline. It may reach outside the columns. */
typedef struct
{
  double left;
  double right;
  SlItem item;
  SlColor color;
} SlBar;

/* Sampling adds to the columns, which start as zeros, and to the bars. */
typedef struct
{
  const SlProjection *projection;
  double min_bar_width;
  SlPixelColumn *columns;
  SlVector bars;
} SlSamples;

/* Covers the items in @included, or all if that is NULL. */
SlSummary *sl_summary_new (SlTrace *trace, SlPalette *palette, SlItemSet *included);
SlSummary *sl_summary_ref (SlSummary *summary);
void sl_summary_unref (SlSummary *summary);
SlItemSet *sl_summary_get_included (const SlSummary *summary);

/* Row n_rows is the thread's instants. */
void sl_summary_sample (const SlSummary *summary, SlThread *thread, guint row, SlSamples *samples);

/* A collapsed process shows those of its lanes that rank highest, and of them what this allows. */
guint sl_merged_row_rank_lane (SlThread *thread);
gboolean sl_merged_row_allows (SlThread *thread, SlItem item);

SlMergedRow *sl_merged_row_new (const SlSummary *summary,
                                SlThread *const *threads,
                                guint n_threads,
                                guint first_row);
SlMergedRow *sl_merged_row_ref (SlMergedRow *merged_row);
void sl_merged_row_unref (SlMergedRow *merged_row);
void sl_merged_row_sample (const SlMergedRow *merged_row, SlSamples *samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlSummary, sl_summary_unref)
