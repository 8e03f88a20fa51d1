#include "analysis/sl-cut-spans.h"

#include "model/sl-coverage.h"
#include "model/sl-sequence.h"

static void
set_self (SlCutSpans *self, const SlSpan *span, gint64 time)
{
  g_hash_table_insert (self->selves, (gpointer) span, g_memdup2 (&time, sizeof time));
}

static void
free_children (gpointer children)
{
  sl_vector_clear (children);
  g_free (children);
}

static void
add_child (SlCutSpans *self, GHashTable *children_by_parent, const SlSpan *child)
{
  SlVector *children = g_hash_table_lookup (children_by_parent, &self->spans[child->parent]);

  if (children == NULL)
    {
      children = g_new0 (SlVector, 1);
      g_hash_table_insert (children_by_parent, (gpointer) &self->spans[child->parent], children);
    }
  *sl_vector_push (children, SlRange) =
      sl_range_clip ((SlRange){ child->start, child->end }, self->range);
}

static void
subtract_children (gpointer parent, gpointer children, gpointer data)
{
  SlCutSpans *self = data;

  sl_coverage_unite (children);
  set_self (self, parent,
            sl_span_get_clipped_duration (parent, self->range) - sl_coverage_get_length (children));
}

static void
measure_nested (SlCutSpans *self, const SlRows *rows)
{
  g_autoptr (GHashTable) children = g_hash_table_new_full (NULL, NULL, NULL, free_children);

  for (guint row = 1; row < rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, self->spans, row, self->range, &item, &last); item < last;
           item++)
        if (self->spans[item].parent != SL_NO_ITEM &&
            sl_span_is_cut (&self->spans[self->spans[item].parent], self->range))
          add_child (self, children, &self->spans[item]);
    }
  g_hash_table_foreach (children, subtract_children, self);
}

static void
measure_crossing (SlCutSpans *self, const SlRows *rows)
{
  g_auto (SlVector) sequence = { 0 };
  g_autofree gint64 *shares = NULL;

  for (guint row = 0; row < rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, self->spans, row, self->range, &item, &last); item < last;
           item++)
        *sl_vector_push (&sequence, guint64) = item;
    }
  sl_sequence_sort (self->spans, sequence.data, sequence.len);
  shares = sl_sequence_share_time (self->spans, sequence.data, sequence.len, self->range);
  for (gsize i = 0; i < sequence.len; i++)
    if (sl_span_is_cut (&self->spans[sl_vector_at (&sequence, guint64, i)], self->range))
      set_self (self, &self->spans[sl_vector_at (&sequence, guint64, i)], shares[i]);
}

void
sl_cut_spans_init (SlCutSpans *self, SlTrace *trace, const SlRows *rows, SlRange range)
{
  SlRange whole = sl_trace_get_range (trace);

  *self = (SlCutSpans){ sl_trace_get_spans (trace), range,
                        g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (range.start <= whole.start && range.end >= whole.end)
    return;
  if (rows->scopes_cross)
    measure_crossing (self, rows);
  else
    measure_nested (self, rows);
}

void
sl_cut_spans_clear (SlCutSpans *self)
{
  g_clear_pointer (&self->selves, g_hash_table_unref);
}

gint64
sl_cut_spans_get_self (const SlCutSpans *self, SlItem item)
{
  const SlSpan *span = &self->spans[item];
  const gint64 *time;

  if (!sl_span_is_cut (span, self->range))
    return span->self;
  time = g_hash_table_lookup (self->selves, span);
  return time != NULL ? *time : sl_span_get_clipped_duration (span, self->range);
}
