#include "analysis/sl-cut-spans.h"

#include "model/sl-coverage.h"

static void
free_children (gpointer children)
{
  sl_vector_clear (children);
  g_free (children);
}

static void
add_child (SlCutSpans *self, const SlSpan *child)
{
  SlVector *children = g_hash_table_lookup (self->covered, &self->spans[child->parent]);

  if (children == NULL)
    {
      children = g_new0 (SlVector, 1);
      g_hash_table_insert (self->covered, (gpointer) &self->spans[child->parent], children);
    }
  *sl_vector_push (children, SlRange) =
      sl_range_clip ((SlRange){ child->start, child->end }, self->range);
}

static void
unite_children (gpointer parent, gpointer children, gpointer data)
{
  sl_coverage_unite (children);
}

void
sl_cut_spans_init (SlCutSpans *self, SlTrace *trace, const SlLane *lane, SlRange range)
{
  SlRange whole = sl_trace_get_range (trace);

  *self = (SlCutSpans){ sl_trace_get_spans (trace), range,
                        g_hash_table_new_full (NULL, NULL, NULL, free_children) };
  if (range.start <= whole.start && range.end >= whole.end)
    return;
  for (guint row = 1; row < lane->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_lane_find_in_range (lane, self->spans, row, range, &item, &last); item < last; item++)
        if (self->spans[item].parent != SL_NO_ITEM &&
            sl_span_is_cut (&self->spans[self->spans[item].parent], range))
          add_child (self, &self->spans[item]);
    }
  g_hash_table_foreach (self->covered, unite_children, NULL);
}

void
sl_cut_spans_clear (SlCutSpans *self)
{
  g_clear_pointer (&self->covered, g_hash_table_unref);
}

gint64
sl_cut_spans_get_self (const SlCutSpans *self, SlItem item)
{
  const SlVector *children;

  if (!sl_span_is_cut (&self->spans[item], self->range))
    return self->spans[item].self;
  children = g_hash_table_lookup (self->covered, &self->spans[item]);
  return sl_span_get_clipped_duration (&self->spans[item], self->range) -
         (children != NULL ? sl_coverage_get_length (children) : 0);
}
