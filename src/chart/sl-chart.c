#include "chart/sl-chart.h"

#include "base/sl-parallel.h"
#include "model/sl-coverage.h"
#include "model/sl-schedule.h"

/* A fixed number, so that the sums do not depend on how many cores there are. */
#define OVERVIEW_SHARES 16

typedef struct
{
  const SlChart *chart;
  const SlSpan *spans;
  guint8 *keys;            /* by key: whether its spans pass; NULL for all */
  const SlItemSet *within; /* both may be NULL for all */
  const SlItemSet *also_within;
} Choice;

static gboolean
is_chosen (SlItem item, gpointer data)
{
  const Choice *choice = data;
  guint thread = 0;

  if (!sl_item_set_has (choice->within, item) || !sl_item_set_has (choice->also_within, item))
    return FALSE;
  if (choice->keys == NULL)
    return TRUE;
  if (sl_palette_get_kind (choice->chart->palette) == SL_KEY_LANE)
    thread = sl_thread_get_index (sl_trace_get_thread_of (choice->chart->trace, item));
  return choice->keys[sl_palette_get_key (choice->chart->palette, &choice->spans[item], thread)];
}

static guint8 *
choose_keys (const SlChart *self, const char *only_label)
{
  guint8 *keys = g_new0 (guint8, sl_palette_get_n_keys (self->palette) + 1);
  guint count;
  const SlPaletteEntry *entries = sl_palette_get_entries (self->palette, &count);

  for (guint i = 0; i < count; i++)
    keys[entries[i].key] =
        only_label != NULL ? g_str_equal (entries[i].label, only_label)
                           : !sl_chart_settings_is_label_hidden (&self->settings, entries[i].label);
  return keys;
}

static SlSummary *
summarize (const SlChart *self, Choice choice)
{
  g_autoptr (SlItemSet) included = NULL;

  choice.chart = self;
  choice.spans = sl_trace_get_spans (self->trace);
  if (choice.keys != NULL || choice.also_within != NULL)
    included = sl_item_set_new_where (sl_trace_get_n_items (self->trace), is_chosen, &choice);
  g_free (choice.keys);
  return sl_summary_new (self->trace, self->palette, included);
}

typedef struct
{
  const GPtrArray *threads;
  const SlSummary *summary;
  SlProjection projection;
  SlPixelColumn *columns; /* SL_OVERVIEW_COLUMNS for each share */
} Overview;

static void
sample_share (gsize share, guint worker, gpointer data)
{
  const Overview *overview = data;
  const GPtrArray *threads = overview->threads;
  SlSamples samples = { &overview->projection, G_MAXDOUBLE,
                        .columns = overview->columns + share * SL_OVERVIEW_COLUMNS };

  for (gsize i = share; i < threads->len; i += OVERVIEW_SHARES)
    for (guint row = 0; row <= sl_thread_get_rows (threads->pdata[i])->n_rows &&
                        sl_lane_is_listed (threads->pdata[i]) &&
                        !sl_process_holds_results (sl_thread_get_process (threads->pdata[i]));
         row++)
      sl_summary_sample (overview->summary, threads->pdata[i], row, &samples);
}

/* Of each column's colour, only whether there is one means anything. */
static SlPixelColumn *
sample_overview (const SlChart *self, const SlSummary *summary)
{
  SlRange range = sl_trace_get_range (self->trace);
  SlViewport all = sl_viewport_for_range (range);
  SlPixelColumn *columns = g_new0 (SlPixelColumn, (gsize) OVERVIEW_SHARES * SL_OVERVIEW_COLUMNS);
  Overview overview = { sl_trace_get_threads (self->trace), summary,
                        sl_projection_new (&all, range, SL_OVERVIEW_COLUMNS), columns };

  sl_parallel_for (OVERVIEW_SHARES, sample_share, &overview);
  for (guint i = SL_OVERVIEW_COLUMNS; i < OVERVIEW_SHARES * SL_OVERVIEW_COLUMNS; i++)
    {
      columns[i % SL_OVERVIEW_COLUMNS].busy += columns[i].busy;
      columns[i % SL_OVERVIEW_COLUMNS].color |= columns[i].color;
    }
  return columns;
}

static void
add_summary (SlChart *self, const SlChart *previous)
{
  SlItemSet *unhidden = sl_chart_settings_get_unhidden (&self->settings);
  g_autofree SlPixelColumn *columns = NULL;

  if (previous != NULL && previous->palette == self->palette &&
      sl_chart_settings_get_unhidden (&previous->settings) == unhidden &&
      previous->settings.hidden_labels == self->settings.hidden_labels)
    {
      self->summary = sl_summary_ref (previous->summary);
      self->busy_shares = unhidden != NULL ? g_bytes_ref (previous->busy_shares) : NULL;
      memcpy (self->activity, previous->activity, sizeof self->activity);
      return;
    }
  self->summary = summarize (
      self,
      (Choice){ .keys = self->settings.hidden_labels != NULL ? choose_keys (self, NULL) : NULL,
                .also_within = unhidden });
  if (unhidden != NULL)
    self->busy_shares = g_bytes_new_take (
        sl_busy_shares_new (self->trace, sl_trace_get_main_range (self->trace), unhidden),
        sl_trace_get_threads (self->trace)->len * sizeof (double));
  columns = sample_overview (self, self->summary);
  for (guint i = 0; i < SL_OVERVIEW_COLUMNS; i++)
    self->activity[i] = columns[i].color != 0 ? MAX (columns[i].busy, G_MINFLOAT) : 0;
}

static void
add_highlight (SlChart *self, const SlChart *previous)
{
  const SlChartSettings *settings = &self->settings;
  SlItemSet *matches = sl_chart_settings_get_unhidden (settings) == NULL ? settings->matches : NULL;
  Choice choice = { .within = sl_summary_get_included (self->summary), .also_within = matches };
  g_autofree SlPixelColumn *columns = NULL;

  if (matches == NULL && settings->highlighted_label == NULL)
    return;
  if (previous != NULL && previous->summary == self->summary &&
      previous->settings.matches == settings->matches &&
      g_strcmp0 (previous->settings.highlighted_label, settings->highlighted_label) == 0)
    {
      self->highlight = sl_summary_ref (previous->highlight);
      memcpy (self->hits, previous->hits, sizeof self->hits);
      return;
    }
  if (matches == NULL)
    choice.keys = choose_keys (self, settings->highlighted_label);
  self->highlight = summarize (self, choice);
  columns = sample_overview (self, self->highlight);
  for (guint i = 0; i < SL_OVERVIEW_COLUMNS; i++)
    self->hits[i] = columns[i].color != 0;
}

static SlMergedRow *
make_merged_row (const SlTrack *track, const SlSummary *summary)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  const GPtrArray *threads;
  guint best = 0;

  if (track->thread != NULL)
    return sl_merged_row_new (summary, &track->thread, 1, track->n_rows - 1);
  threads = sl_process_get_threads (SL_PROCESS (track->lane));
  for (guint i = 0; i < threads->len; i++)
    best = MAX (best, sl_merged_row_rank_lane (threads->pdata[i]));
  for (guint i = 0; i < threads->len; i++)
    if (sl_merged_row_rank_lane (threads->pdata[i]) == best)
      g_ptr_array_add (chosen, threads->pdata[i]);
  return sl_merged_row_new (summary, (SlThread *const *) chosen->pdata, chosen->len, 0);
}

/* Whether all that is folded away lies within the intervals of the last row that is shown. */
static gboolean
is_covered (const SlChart *self, const SlTrack *track)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  const SlRows *rows = track->thread != NULL ? sl_thread_get_rows (track->thread) : NULL;

  if (rows == NULL || sl_summary_get_included (self->summary) != NULL)
    return FALSE;
  for (SlItem item = rows->row_starts[track->n_rows]; item < rows->row_starts[rows->n_rows]; item++)
    if (spans[item].parent == SL_NO_ITEM ||
        spans[item].parent < rows->row_starts[track->n_rows - 1])
      return FALSE;
  return TRUE;
}

static SlMergedRow *
share_merged_row (SlMergedRow *merged_row)
{
  return merged_row != NULL ? sl_merged_row_ref (merged_row) : NULL;
}

static void
add_merged_rows (SlChart *self, const SlChart *previous)
{
  g_autoptr (GHashTable) old_tracks = g_hash_table_new (NULL, NULL);

  for (guint i = 0;
       previous != NULL && previous->summary == self->summary && i < previous->layout.n_tracks; i++)
    if (previous->layout.tracks[i].flags & SL_TRACK_FOLDED)
      g_hash_table_insert (old_tracks, previous->layout.tracks[i].lane,
                           &previous->layout.tracks[i]);

  for (guint i = 0; i < self->layout.n_tracks; i++)
    {
      SlTrack *track = &self->layout.tracks[i];
      const SlTrack *old = g_hash_table_lookup (old_tracks, track->lane);
      gboolean is_same = old != NULL && old->n_rows == track->n_rows;

      if (!(track->flags & SL_TRACK_FOLDED))
        continue;
      if (is_same)
        track->merged_row = share_merged_row (old->merged_row);
      else if (!is_covered (self, track))
        track->merged_row = make_merged_row (track, self->summary);
      if (is_same && previous->highlight == self->highlight)
        track->highlight = share_merged_row (old->highlight);
      else if (self->highlight != NULL)
        track->highlight = make_merged_row (track, self->highlight);
    }
}

typedef struct
{
  SlTrace *trace;
  const SlItemSet *matches;
} Sparing;

static gboolean
is_spared (SlItem item, gpointer data)
{
  const Sparing *sparing = data;

  return sl_item_set_has (sparing->matches, item) ||
         sl_process_holds_results (
             sl_thread_get_process (sl_trace_get_thread_of (sparing->trace, item)));
}

/* The results of queries were chosen already, so no filter touches them. */
static void
apply_filter (SlChart *self, const SlChart *previous)
{
  SlChartSettings *settings = &self->settings;
  g_autoptr (SlItemSet) matches = NULL;

  if (settings->filter == NULL)
    return;
  matches = g_steal_pointer (&settings->matches);
  if (previous != NULL && previous->settings.filter == settings->filter)
    settings->matches = sl_item_set_ref (previous->settings.matches);
  else if (matches == NULL &&
           (matches = sl_filter_apply (settings->filter, self->trace, NULL, NULL)) == NULL)
    g_clear_pointer (&settings->filter, sl_filter_unref);
  else if (sl_trace_find_results (self->trace) != NULL)
    settings->matches =
        sl_item_set_new_where (matches->n_items, is_spared, &(Sparing){ self->trace, matches });
  else
    settings->matches = g_steal_pointer (&matches);
}

SlChart *
sl_chart_new (SlTrace *trace, const SlChartSettings *settings, const SlChart *previous)
{
  SlChart *self = g_atomic_rc_box_new0 (SlChart);

  if (previous != NULL && previous->trace != trace)
    previous = NULL;
  if (settings != NULL)
    sl_chart_settings_copy (&self->settings, settings);
  self->trace = g_object_ref (trace);
  self->index =
      previous != NULL ? sl_trace_index_ref (previous->index) : sl_trace_index_new (trace);
  if (previous != NULL && previous->settings.color_by == self->settings.color_by &&
      previous->settings.colors_like == self->settings.colors_like)
    self->palette = sl_palette_ref (previous->palette);
  else
    self->palette = sl_palette_new (trace, self->settings.color_by, self->settings.colors_like,
                                    self->settings.color_book);
  apply_filter (self, previous);
  add_summary (self, previous);
  add_highlight (self, previous);
  sl_layout_init (&self->layout, trace, &self->settings);
  self->lanes = sl_layout_dup_lanes (&self->layout);
  add_merged_rows (self, previous);
  return self;
}

SlChart *
sl_chart_fit (SlChart *self, double height)
{
  SlChartSettings settings = self->settings;

  settings.height = MAX (height, 1);
  return sl_layout_fit_rows (&self->layout, height) == self->layout.row_height
             ? sl_chart_ref (self)
             : sl_chart_new (self->trace, &settings, self);
}

SlScope
sl_chart_get_scope (const SlChart *self, SlRange range)
{
  const SlFilter *filter = self->settings.filter;

  return filter != NULL ? (SlScope){ range, self->lanes, self->settings.matches, filter->text }
                        : (SlScope){ range, .lanes = self->lanes };
}

const double *
sl_chart_get_busy_shares (const SlChart *self)
{
  return self->busy_shares != NULL ? g_bytes_get_data (self->busy_shares, NULL)
                                   : sl_trace_index_get_busy_shares (self->index);
}

SlChart *
sl_chart_ref (SlChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
chart_clear (gpointer data)
{
  SlChart *self = data;

  sl_layout_clear (&self->layout);
  g_bytes_unref (self->busy_shares);
  g_clear_pointer (&self->lanes, g_hash_table_unref);
  g_clear_pointer (&self->highlight, sl_summary_unref);
  sl_summary_unref (self->summary);
  sl_palette_unref (self->palette);
  sl_trace_index_unref (self->index);
  sl_chart_settings_clear (&self->settings);
  g_object_unref (self->trace);
}

void
sl_chart_unref (SlChart *self)
{
  g_atomic_rc_box_release_full (self, chart_clear);
}
