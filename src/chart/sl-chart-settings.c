#include "chart/sl-chart-settings.h"

#include "base/sl-sort.h"

#define TABLES_OF(self)                                                                            \
  {                                                                                                \
    &(self)->hidden_labels, &(self)->track_flags, &(self)->lane_titles, &(self)->lane_ranks,       \
        &(self)->pin_ranks                                                                         \
  }

void
sl_chart_settings_copy (SlChartSettings *copy, const SlChartSettings *self)
{
  GHashTable *const *tables[] = TABLES_OF (self);

  *copy = *self;
  copy->highlighted_label = g_strdup (self->highlighted_label);
  copy->lane_pattern = g_strdup (self->lane_pattern);
  if (self->colors_like != NULL)
    sl_palette_ref (self->colors_like);
  if (self->color_book != NULL)
    sl_color_book_ref (self->color_book);
  if (self->filter != NULL)
    sl_filter_ref (self->filter);
  if (self->matches != NULL)
    sl_item_set_ref (self->matches);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    if (*tables[i] != NULL)
      g_hash_table_ref (*tables[i]);
}

void
sl_chart_settings_clear (SlChartSettings *self)
{
  GHashTable **tables[] = TABLES_OF (self);

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    g_clear_pointer (tables[i], g_hash_table_unref);
  g_clear_pointer (&self->color_book, sl_color_book_unref);
  g_clear_pointer (&self->colors_like, sl_palette_unref);
  g_clear_pointer (&self->highlighted_label, g_free);
  sl_chart_settings_set_filter (self, NULL, NULL);
  g_clear_pointer (&self->lane_pattern, g_free);
}

const char *
sl_chart_settings_get_color_by (const SlChartSettings *self)
{
  return self->color_by != NULL ? self->color_by : sl_key_for_kind (SL_KEY_NAME);
}

void
sl_chart_settings_set_color_by (SlChartSettings *self, const char *key)
{
  if (g_str_equal (key, sl_chart_settings_get_color_by (self)))
    return;
  self->color_by = sl_key_get_kind (key) != SL_KEY_NAME ? g_intern_string (key) : NULL;
  g_clear_pointer (&self->hidden_labels, g_hash_table_unref);
  g_clear_pointer (&self->highlighted_label, g_free);
}

void
sl_chart_settings_set_filter (SlChartSettings *self, SlFilter *filter, SlItemSet *matches)
{
  G_GNUC_UNUSED g_autoptr (SlFilter) old_filter = self->filter;
  G_GNUC_UNUSED g_autoptr (SlItemSet) old_matches = self->matches;

  self->filter = filter != NULL ? sl_filter_ref (filter) : NULL;
  self->matches = matches != NULL ? sl_item_set_ref (matches) : NULL;
}

gboolean
sl_chart_settings_read_arguments (const SlChartSettings *self)
{
  return sl_filter_reads_arguments (self->filter) ||
         sl_key_get_kind (sl_chart_settings_get_color_by (self)) == SL_KEY_ARGUMENT;
}

static guint
look_up (GHashTable *table, const char *key)
{
  return table != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (table, key)) : 0;
}

static void
store (GHashTable *table, const char *key, guint value)
{
  if (value != 0)
    g_hash_table_insert (table, g_strdup (key), GUINT_TO_POINTER (value));
  else
    g_hash_table_remove (table, key);
}

/* A new table with only the @kept bits of each value. */
static GHashTable *
copy_table (GHashTable *table, guint kept)
{
  GHashTable *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer key;
  gpointer value;

  if (table == NULL)
    return copy;
  g_hash_table_iter_init (&iter, table);
  while (g_hash_table_iter_next (&iter, &key, &value))
    store (copy, key, GPOINTER_TO_UINT (value) & kept);
  return copy;
}

static void
replace_table (GHashTable **table, GHashTable *replacement)
{
  g_clear_pointer (table, g_hash_table_unref);
  if (g_hash_table_size (replacement) > 0)
    *table = replacement;
  else
    g_hash_table_unref (replacement);
}

gboolean
sl_chart_settings_is_label_hidden (const SlChartSettings *self, const char *label)
{
  return look_up (self->hidden_labels, label) != 0;
}

void
sl_chart_settings_hide_label (SlChartSettings *self, const char *label, gboolean hidden)
{
  GHashTable *labels = copy_table (self->hidden_labels, G_MAXUINT);

  store (labels, label, hidden != FALSE);
  replace_table (&self->hidden_labels, labels);
}

SlTrackFlags
sl_chart_settings_get_flags (const SlChartSettings *self, SlLane *lane)
{
  g_autofree char *key = self->track_flags != NULL ? sl_lane_dup_key (lane) : NULL;

  return look_up (self->track_flags, key);
}

void
sl_chart_settings_change_flags (SlChartSettings *self,
                                SlLane *const *lanes,
                                guint n_lanes,
                                SlTrackFlags flags,
                                gboolean set)
{
  GHashTable *table = copy_table (self->track_flags, G_MAXUINT);

  for (guint i = 0; i < n_lanes; i++)
    {
      g_autofree char *key = sl_lane_dup_key (lanes[i]);

      store (table, key, set ? look_up (table, key) | flags : look_up (table, key) & ~flags);
    }
  replace_table (&self->track_flags, table);
}

void
sl_chart_settings_reset_flags (SlChartSettings *self, SlTrackFlags flags)
{
  replace_table (&self->track_flags, copy_table (self->track_flags, ~flags));
}

void
sl_chart_settings_show_only (SlChartSettings *self, SlTrace *trace, SlLaneSet *lanes)
{
  const GPtrArray *kinds[] = { sl_trace_get_threads (trace), sl_trace_get_counters (trace) };
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    for (guint i = 0; i < kinds[kind]->len; i++)
      if (!sl_lane_set_has (lanes, kinds[kind]->pdata[i]))
        g_ptr_array_add (others, kinds[kind]->pdata[i]);
  sl_chart_settings_change_flags (self, (SlLane *const *) others->pdata, others->len,
                                  SL_TRACK_HIDDEN, TRUE);
}

const char *
sl_chart_settings_get_title (const SlChartSettings *self, SlLane *lane)
{
  g_autofree char *key = self->lane_titles != NULL ? sl_lane_dup_key (lane) : NULL;

  return key != NULL ? g_hash_table_lookup (self->lane_titles, key) : NULL;
}

static void
copy_title (gpointer key, gpointer title, gpointer titles)
{
  g_hash_table_insert (titles, g_strdup (key), g_strdup (title));
}

void
sl_chart_settings_set_title (SlChartSettings *self, SlLane *lane, const char *title)
{
  GHashTable *titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *key = sl_lane_dup_key (lane);

  if (self->lane_titles != NULL)
    g_hash_table_foreach (self->lane_titles, copy_title, titles);
  if (*title != '\0')
    copy_title (key, (char *) title, titles);
  else
    g_hash_table_remove (titles, key);
  replace_table (&self->lane_titles, titles);
}

static int
lower_rank_first (gconstpointer a, gconstpointer b, gpointer ranks)
{
  g_autofree char *one = sl_lane_dup_key (*(SlLane *const *) a);
  g_autofree char *other = sl_lane_dup_key (*(SlLane *const *) b);

  /* No rank is 0, which so wraps round to the last. */
  return SL_COMPARE (look_up (ranks, one) - 1, look_up (ranks, other) - 1);
}

void
sl_chart_settings_sort (const SlChartSettings *self, GPtrArray *lanes, gboolean are_pinned)
{
  GHashTable *ranks = are_pinned ? self->pin_ranks : self->lane_ranks;

  if (ranks != NULL)
    g_ptr_array_sort_with_data (lanes, lower_rank_first, ranks);
}

void
sl_chart_settings_set_order (SlChartSettings *self, const GPtrArray *lanes, gboolean are_pinned)
{
  GHashTable *ranks = copy_table (are_pinned ? NULL : self->lane_ranks, G_MAXUINT);

  for (guint i = 0; i < lanes->len; i++)
    g_hash_table_insert (ranks, sl_lane_dup_key (lanes->pdata[i]), GUINT_TO_POINTER (i + 1));
  replace_table (are_pinned ? &self->pin_ranks : &self->lane_ranks, ranks);
}
