#include "base/sl-sort.h"
#include "chart/sl-chart.h"
#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

/* Recursion over more levels than this is not noticed. */
#define MAX_ANCESTORS 64

typedef struct
{
  const SlChart *chart;
  SlRange range;
  guint32 *counts; /* both by key */
  double *totals;  /* may be NULL */
  SlItem *firsts; /* with those: one more than the first item of the last thread that had the key */
} Tally;

/* An interval within another of its label adds no time. Ancestors are earlier items, so the search
 * ends above the first that has the label. */
static void
add_time (const Tally *tally, const SlRows *rows, guint thread, SlItem item, guint32 key)
{
  const SlSpan *spans = sl_trace_get_spans (tally->chart->trace);
  SlItem *first = &tally->firsts[key];
  SlItem above = spans[item].parent;

  if (*first <= rows->first || *first > item)
    *first = item + 1;
  for (guint i = 0; i < MAX_ANCESTORS && above != SL_NO_ITEM && above + 1 >= *first;
       i++, above = spans[above].parent)
    if (sl_palette_get_key (tally->chart->palette, &spans[above], thread) == key &&
        sl_item_set_has (sl_chart_settings_get_unhidden (&tally->chart->settings), above))
      return;
  tally->totals[key] += (double) sl_span_get_clipped_duration (&spans[item], tally->range);
}

/* Below @n_rows, only what no other interval holds. */
static void
count_thread (const Tally *tally, SlThread *thread, guint n_rows, gboolean is_merged)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (tally->chart->trace);
  const SlItemSet *unhidden = sl_chart_settings_get_unhidden (&tally->chart->settings);
  guint index = sl_thread_get_index (thread);
  gboolean has_times = tally->totals != NULL && sl_thread_get_sampled_event (thread) == NULL;

  /* A query's rows would count a second time. */
  if (sl_process_holds_results (sl_thread_get_process (thread)))
    return;
  for (guint row = 0; row <= rows->n_rows; row++)
    {
      gboolean is_folded = row >= n_rows && row < rows->n_rows;
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, spans, row, tally->range, &item, &last); item < last;
           item++)
        if (sl_span_reaches (&spans[item], tally->range) && sl_item_set_has (unhidden, item) &&
            (!is_folded || spans[item].parent == SL_NO_ITEM ||
             !sl_item_set_has (unhidden, spans[item].parent)) &&
            (!is_merged || sl_merged_row_allows (thread, item)))
          {
            guint32 key = sl_palette_get_key (tally->chart->palette, &spans[item], index);

            tally->counts[key]++;
            if (has_times)
              add_time (tally, rows, index, item, key);
          }
    }
}

/* A collapsed process draws only some of its lanes, and none of the kernel's instants. */
static void
count_drawn (const Tally *tally, guint first, guint last)
{
  const SlLayout *layout = &tally->chart->layout;
  const GPtrArray *threads = sl_trace_get_threads (tally->chart->trace);
  g_autofree guint *ranks = g_new0 (guint, layout->n_tracks + 1);

  for (guint i = 0; i < threads->len; i++)
    if (layout->thread_tracks[i] != G_MAXUINT)
      ranks[layout->thread_tracks[i]] =
          MAX (ranks[layout->thread_tracks[i]], sl_merged_row_rank_lane (threads->pdata[i]));

  for (guint i = 0; i < threads->len; i++)
    {
      guint track = layout->thread_tracks[i];

      if ((track < layout->n_pinned || (track != G_MAXUINT && track >= first && track <= last)) &&
          (layout->tracks[track].thread != NULL ||
           (sl_merged_row_rank_lane (threads->pdata[i]) == ranks[track] &&
            sl_process_get_system_group (sl_thread_get_process (threads->pdata[i])) !=
                SL_GROUP_KERNEL_EVENTS)))
        count_thread (tally, threads->pdata[i], layout->tracks[track].n_rows,
                      layout->tracks[track].thread == NULL);
    }
}

/* NULL if nothing is folded, so that all is drawn. */
static guint32 *
dup_drawn_counts (const SlChart *self, SlRange range)
{
  for (guint i = 0; i < self->layout.n_tracks; i++)
    if (self->layout.tracks[i].flags & SL_TRACK_FOLDED)
      {
        guint32 *counts = g_new0 (guint32, sl_palette_get_n_keys (self->palette) + 1);

        count_drawn (&(Tally){ self, range, .counts = counts }, 0, G_MAXUINT);
        return counts;
      }
  return NULL;
}

static int
more_frequent_first (gconstpointer a, gconstpointer b)
{
  const SlPaletteEntry *one = a;
  const SlPaletteEntry *other = b;

  return one->is_state != other->is_state ? other->is_state - one->is_state
                                          : SL_COMPARE (other->count, one->count);
}

static int
longer_first (gconstpointer a, gconstpointer b)
{
  const SlPaletteEntry *one = a;
  const SlPaletteEntry *other = b;

  return one->is_state != other->is_state || one->total == other->total
             ? more_frequent_first (a, b)
             : SL_COMPARE (other->total, one->total);
}

GArray *
sl_chart_dup_legend (const SlChart *self, SlRange range)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  g_autofree guint32 *counts = g_new0 (guint32, sl_palette_get_n_keys (self->palette) + 1);
  GArray *legend = g_array_new (FALSE, FALSE, sizeof (SlPaletteEntry));
  g_autofree guint32 *drawn = dup_drawn_counts (self, range);
  gboolean is_sorted = TRUE;
  guint n_entries;
  const SlPaletteEntry *entries = sl_palette_get_entries (self->palette, &n_entries);

  for (guint i = 0; i < threads->len; i++)
    if (sl_layout_get_track (&self->layout, threads->pdata[i]) != NULL)
      count_thread (&(Tally){ self, range, .counts = counts }, threads->pdata[i], G_MAXUINT, FALSE);
  for (guint i = 0; i < n_entries; i++)
    {
      SlPaletteEntry entry = entries[i];

      entry.count = counts[entry.key];
      is_sorted &= entry.count == entries[i].count &&
                   (i == 0 || more_frequent_first (&entries[i - 1], &entry) <= 0);
      if (entry.count > 0 && (drawn == NULL || drawn[entry.key] > 0) &&
          !sl_chart_settings_is_label_hidden (&self->settings, entry.label))
        g_array_append_val (legend, entry);
    }
  if (!is_sorted)
    g_array_sort (legend, more_frequent_first);
  return legend;
}

/* A label that the user has hidden or highlighted must stay within reach. */
static gboolean
is_singled_out (const SlChartSettings *settings, const char *label)
{
  return sl_chart_settings_is_label_hidden (settings, label) ||
         g_strcmp0 (settings->highlighted_label, label) == 0;
}

GArray *
sl_chart_dup_legend_in_sight (const SlChart *self,
                              SlRange range,
                              guint first,
                              guint last,
                              gboolean by_count,
                              gboolean lists_all)
{
  g_autofree guint32 *counts = g_new0 (guint32, sl_palette_get_n_keys (self->palette) + 1);
  g_autofree SlItem *firsts = g_new0 (SlItem, sl_palette_get_n_keys (self->palette) + 1);
  g_autofree double *totals = g_new0 (double, sl_palette_get_n_keys (self->palette) + 1);
  GArray *legend = g_array_new (FALSE, FALSE, sizeof (SlPaletteEntry));
  guint n_entries;
  const SlPaletteEntry *entries = sl_palette_get_entries (self->palette, &n_entries);

  count_drawn (&(Tally){ self, range, counts, totals, firsts }, first, last);
  for (guint i = 0; i < n_entries; i++)
    {
      SlPaletteEntry entry = entries[i];

      entry.count = counts[entry.key];
      entry.total = entry.count > 0 ? totals[entry.key] : 0;
      entry.is_state &= entry.count > 0;
      if (entry.count > 0 || lists_all || is_singled_out (&self->settings, entry.label))
        g_array_append_val (legend, entry);
    }
  g_array_sort (legend, by_count ? more_frequent_first : longer_first);
  return legend;
}
