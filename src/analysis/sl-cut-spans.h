#pragma once

#include "model/sl-trace.h"

/* The self times, within a range, of the intervals of one lane that the range cuts. */
typedef struct
{
  const SlSpan *spans;
  SlRange range;
  GHashTable *selves; /* gint64, by span */
} SlCutSpans;

void sl_cut_spans_init (SlCutSpans *cuts, SlTrace *trace, const SlRows *rows, SlRange range);
void sl_cut_spans_clear (SlCutSpans *cuts);

/* For any interval of the lane that reaches into the range. */
gint64 sl_cut_spans_get_self (const SlCutSpans *cuts, SlItem item);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlCutSpans, sl_cut_spans_clear)
