#include "base/sl-sort.h"
#include "chart/sl-chart.h"

static void
count_thread (const SlChart *self, SlThread *thread, SlRange range, guint32 *counts)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (self->trace);

  for (guint row = 0; row <= rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, spans, row, range, &item, &last); item < last; item++)
        counts[sl_palette_get_key (self->palette, &spans[item], sl_thread_get_index (thread))] +=
            sl_span_reaches (&spans[item], range);
    }
}

static int
more_frequent_first (gconstpointer a, gconstpointer b)
{
  const SlPaletteEntry *one = a;
  const SlPaletteEntry *other = b;

  return one->is_state != other->is_state ? other->is_state - one->is_state
                                          : SL_COMPARE (other->count, one->count);
}

GArray *
sl_chart_dup_legend (const SlChart *self, SlRange range)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  g_autofree guint32 *counts = g_new0 (guint32, sl_palette_get_n_keys (self->palette) + 1);
  GArray *legend = g_array_new (FALSE, FALSE, sizeof (SlPaletteEntry));
  gboolean is_sorted = TRUE;
  guint n_entries;
  const SlPaletteEntry *entries = sl_palette_get_entries (self->palette, &n_entries);

  for (guint i = 0; i < threads->len; i++)
    if (sl_layout_get_track (&self->layout, threads->pdata[i]) != NULL)
      count_thread (self, threads->pdata[i], range, counts);
  for (guint i = 0; i < n_entries; i++)
    {
      SlPaletteEntry entry = entries[i];

      entry.count = counts[entry.key];
      is_sorted &= entry.count == entries[i].count;
      if (entry.count > 0 && !sl_chart_settings_is_label_hidden (&self->settings, entry.label))
        g_array_append_val (legend, entry);
    }
  if (!is_sorted)
    g_array_sort (legend, more_frequent_first);
  return legend;
}
