#include "chart/sl-chart-settings.h"

void
sl_chart_settings_copy (SlChartSettings *copy, const SlChartSettings *self)
{
  *copy = *self;
  copy->highlighted_label = g_strdup (self->highlighted_label);
  copy->lane_pattern = g_strdup (self->lane_pattern);
  if (self->colors_like != NULL)
    sl_palette_ref (self->colors_like);
  if (self->hidden_labels != NULL)
    g_hash_table_ref (self->hidden_labels);
  if (self->matches != NULL)
    sl_item_set_ref (self->matches);
  if (self->track_flags != NULL)
    g_hash_table_ref (self->track_flags);
}

void
sl_chart_settings_clear (SlChartSettings *self)
{
  g_clear_pointer (&self->colors_like, sl_palette_unref);
  g_clear_pointer (&self->hidden_labels, g_hash_table_unref);
  g_clear_pointer (&self->highlighted_label, g_free);
  g_clear_pointer (&self->matches, sl_item_set_unref);
  g_clear_pointer (&self->track_flags, g_hash_table_unref);
  g_clear_pointer (&self->lane_pattern, g_free);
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
