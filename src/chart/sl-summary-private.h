#pragma once

#include "chart/sl-levels.h"
#include "chart/sl-summary.h"

typedef struct
{
  gint64 start;
  gint64 end;
  float busy;
  float weight;  /* the time of the dominant colour */
  SlColor color; /* 0 if the run holds nothing that is included */
  SlItem item;
} SlStretch;

struct _SlSummary
{
  SlTrace *trace;
  const SlSpan *spans;
  SlPalette *palette;
  SlItemSet *included;
  gsize *first_rows; /* by thread: its place in first_runs */
  gsize *first_runs; /* by row: its place in runs */
  SlStretch *runs;
};

/* Its lowest runs are single pieces of intervals. */
struct _SlMergedRow
{
  SlLevels levels;
  SlStretch *runs;
};

void sl_runs_build_upper_levels (SlStretch *runs, const SlLevels *levels);

static inline SlStretch
sl_summary_get_leaf (const SlSummary *summary, SlItem item, guint thread)
{
  const SlSpan *span = &summary->spans[item];
  float duration = (float) (span->end - span->start);

  return (SlStretch){ span->start,
                      span->end,
                      duration,
                      duration,
                      sl_palette_get_color (summary->palette, span, thread),
                      item };
}
