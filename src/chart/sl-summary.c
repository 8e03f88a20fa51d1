#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "chart/sl-summary-private.h"

/* The colour with the most weight wins, and of its runs, or in a tie of all, the heaviest. That
 * cannot be foreseen, so it is worked out without branches. */
G_ALWAYS_INLINE static inline SlStretch
merge_runs (const SlStretch *runs, gsize count)
{
  SlColor colors[SL_LEAVES_PER_NODE] = { 0 };
  float weights[SL_LEAVES_PER_NODE] = { 0 };
  SlStretch merged = { .weight = -1 };
  guint64 best = 0;
  gsize winner = 0;

  for (gsize i = 0; i < count; i++)
    colors[i] = runs[i].color;
  for (gsize i = 0; i < count; i++)
    for (gsize k = 0; k < SL_LEAVES_PER_NODE; k++)
      weights[k] += runs[i].weight * (float) (colors[k] == runs[i].color);
  for (gsize i = 0; i < count; i++)
    if (colors[i] != 0)
      {
        guint64 rank = 1 + ((guint64) sl_float_get_order (weights[i]) << 32 |
                            sl_float_get_order (runs[i].weight));

        merged.start = best == 0 ? runs[i].start : merged.start;
        merged.end = runs[i].end;
        merged.busy += runs[i].busy;
        winner = rank > best ? i : winner;
        best = MAX (best, rank);
      }
  if (best != 0)
    {
      merged.weight = weights[winner];
      merged.color = colors[winner];
      merged.item = runs[winner].item;
    }
  return merged;
}

void
sl_runs_build_upper_levels (SlStretch *runs, const SlLevels *levels)
{
  for (guint level = 1; level < levels->n_levels; level++)
    for (gsize node = levels->starts[level]; node < levels->starts[level + 1]; node++)
      {
        gsize first;
        gsize last;

        sl_levels_get_children (levels, level, node, &first, &last);
        runs[node] = merge_runs (runs + first, last - first);
      }
}

static void
build_row (const SlSummary *self, guint thread, SlItem first, SlItem last, SlStretch *runs)
{
  SlLevels levels = sl_levels_for_leaves (last - first);

  for (gsize node = 0; node < levels.starts[1]; node++)
    {
      SlStretch leaves[SL_LEAVES_PER_NODE];
      gsize count = 0;

      for (guint i = 0; i < SL_LEAVES_PER_NODE && first < last; i++, first++)
        if (sl_item_set_has (self->included, first))
          leaves[count++] = sl_summary_get_leaf (self, first, thread);
      runs[node] = merge_runs (leaves, count);
    }
  sl_runs_build_upper_levels (runs, &levels);
}

static guint
find_thread (const SlSummary *self, gsize row)
{
  guint low = 0;
  guint high = sl_trace_get_threads (self->trace)->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (self->first_rows[middle] <= row)
        low = middle;
      else
        high = middle;
    }
  return low;
}

/* Rows are numbered across all threads, so that one long thread is shared out too. */
static void
build_row_by_number (gsize row, guint worker, gpointer data)
{
  const SlSummary *self = data;
  guint thread = find_thread (self, row);
  const SlRows *rows = sl_thread_get_rows (sl_trace_get_threads (self->trace)->pdata[thread]);
  SlItem first;
  SlItem last;

  sl_rows_get_items (rows, (guint) (row - self->first_rows[thread]), &first, &last);
  build_row (self, thread, first, last, self->runs + self->first_runs[row]);
}

/* Returns the number of rows. */
static gsize
allocate_runs (SlSummary *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  SlVector first_runs = { 0 };
  gsize n_runs = 0;

  self->first_rows = g_new (gsize, threads->len);
  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);

      self->first_rows[i] = first_runs.len;
      for (guint row = 0; row <= rows->n_rows; row++)
        {
          SlLevels levels;
          SlItem first;
          SlItem last;

          sl_rows_get_items (rows, row, &first, &last);
          levels = sl_levels_for_leaves (last - first);
          *sl_vector_push (&first_runs, gsize) = n_runs;
          n_runs += sl_levels_get_size (&levels);
        }
    }
  self->first_runs = first_runs.data;
  self->runs = sl_alloc_array (n_runs, sizeof (SlStretch));
  return first_runs.len;
}

SlSummary *
sl_summary_new (SlTrace *trace, SlPalette *palette, SlItemSet *included)
{
  SlSummary *self = g_atomic_rc_box_new0 (SlSummary);

  self->trace = g_object_ref (trace);
  self->spans = sl_trace_get_spans (trace);
  self->palette = sl_palette_ref (palette);
  self->included = included != NULL ? sl_item_set_ref (included) : NULL;
  sl_parallel_for (allocate_runs (self), build_row_by_number, self);
  return self;
}

SlSummary *
sl_summary_ref (SlSummary *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
summary_clear (gpointer data)
{
  SlSummary *self = data;

  g_object_unref (self->trace);
  sl_palette_unref (self->palette);
  g_clear_pointer (&self->included, sl_item_set_unref);
  g_free (self->first_rows);
  g_free (self->first_runs);
  g_free (self->runs);
}

void
sl_summary_unref (SlSummary *self)
{
  g_atomic_rc_box_release_full (self, summary_clear);
}

SlItemSet *
sl_summary_get_included (const SlSummary *self)
{
  return self->included;
}
