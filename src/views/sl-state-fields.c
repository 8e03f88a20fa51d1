#include <string.h>

#include "base/sl-sort.h"
#include "views/sl-fields.h"

/* The notes and the view in a view file. */

#define NANOSECONDS 1000000000
#define MAX_PIXELS 1000000000
#define MAX_NAME_WIDTH 10000

static const struct
{
  const char *key;
  SlTrackFlags flag;
} flags[] = { { "collapsed", SL_TRACK_COLLAPSED },
              { "shortened", SL_TRACK_SHORTENED },
              { "pinned", SL_TRACK_PINNED },
              { "hidden", SL_TRACK_HIDDEN } };

/* Sorted, so that the same view gives the same file. */
static GList *
dup_keys (GHashTable *table)
{
  return table != NULL ? g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp) : NULL;
}

static JsonObject *
put_lane (JsonObject *view, const char *key)
{
  return sl_field_put_object (sl_field_put_object (view, "lanes"), key);
}

static void
write_lane_numbers (JsonObject *view, const char *member, GHashTable *table)
{
  g_autoptr (GList) keys = dup_keys (table);

  for (const GList *key = keys; key != NULL; key = key->next)
    sl_field_put_number (put_lane (view, key->data), member,
                         GPOINTER_TO_UINT (g_hash_table_lookup (table, key->data)));
}

static void
write_lanes (JsonObject *view, const SlChartSettings *settings)
{
  g_autoptr (GList) flagged = dup_keys (settings->track_flags);
  g_autoptr (GList) titled = dup_keys (settings->lane_titles);

  for (const GList *key = flagged; key != NULL; key = key->next)
    for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
      sl_field_put_switch (
          put_lane (view, key->data), flags[i].key,
          (GPOINTER_TO_UINT (g_hash_table_lookup (settings->track_flags, key->data)) &
           flags[i].flag) != 0);
  for (const GList *key = titled; key != NULL; key = key->next)
    sl_field_put_text (put_lane (view, key->data), "title",
                       g_hash_table_lookup (settings->lane_titles, key->data));
  write_lane_numbers (view, "rank", settings->lane_ranks);
  write_lane_numbers (view, "pin_rank", settings->pin_ranks);
}

static void
store (GHashTable **table, const char *key, gpointer value, GDestroyNotify free_value)
{
  if (value == NULL)
    return;
  if (*table == NULL)
    *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
  g_hash_table_insert (*table, g_strdup (key), value);
}

static gpointer
read_rank (SlFields fields, const char *key)
{
  return GUINT_TO_POINTER ((guint) sl_fields_get_number (fields, key, 1, G_MAXINT, 0));
}

static GList *
dup_members (SlFields fields)
{
  return fields.object != NULL ? json_object_get_members (fields.object) : NULL;
}

static void
read_lanes (SlFields lanes, SlChartSettings *settings)
{
  g_autoptr (GList) keys = dup_members (lanes);

  for (const GList *key = keys; key != NULL; key = key->next)
    {
      SlFields lane = sl_fields_enter (lanes, key->data);
      const char *title = sl_fields_get_text (lane, "title", "");
      guint set = 0;

      for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
        set |= sl_fields_get_switch (lane, flags[i].key) ? flags[i].flag : 0;
      store (&settings->track_flags, key->data, GUINT_TO_POINTER (set), NULL);
      store (&settings->lane_titles, key->data, *title != '\0' ? g_strdup (title) : NULL, g_free);
      store (&settings->lane_ranks, key->data, read_rank (lane, "rank"), NULL);
      store (&settings->pin_ranks, key->data, read_rank (lane, "pin_rank"), NULL);
    }
}

static void
write_colors (JsonObject *view, const SlViewState *state)
{
  g_autoptr (GList) hidden = dup_keys (state->settings.hidden_labels);
  g_autoptr (GList) colored = dup_keys (state->colors);

  sl_field_put_text (view, "color_by", sl_chart_settings_get_color_by (&state->settings));
  sl_field_put_text (view, "highlighted", state->settings.highlighted_label);
  for (const GList *label = hidden; label != NULL; label = label->next)
    sl_field_append_text (view, "hidden_names", label->data);
  for (const GList *label = colored; label != NULL; label = label->next)
    sl_field_put_number (sl_field_put_object (view, "colors"), label->data,
                         GPOINTER_TO_UINT (g_hash_table_lookup (state->colors, label->data)));
}

static void
read_colors (SlFields view, SlViewState *state)
{
  g_autoptr (GPtrArray) hidden = sl_fields_dup_texts (view, "hidden_names");
  const char *color_by = sl_fields_get_text (view, "color_by", "name");
  SlFields colors = sl_fields_enter (view, "colors");
  g_autoptr (GList) colored = dup_members (colors);

  if (sl_key_get_kind (color_by) == SL_KEY_UNKNOWN)
    sl_fields_refuse (view, "color_by");
  else
    sl_chart_settings_set_color_by (&state->settings, color_by);
  state->settings.highlighted_label = g_strdup (sl_fields_get_text (view, "highlighted", NULL));
  for (guint i = 0; i < hidden->len; i++)
    store (&state->settings.hidden_labels, hidden->pdata[i], GUINT_TO_POINTER (TRUE), NULL);
  for (const GList *label = colored; label != NULL; label = label->next)
    store (&state->colors, label->data, read_rank (colors, label->data), NULL);
}

static void
write_selection (JsonObject *object, const SlIdentity *selection)
{
  sl_field_put_number (object, "document", selection->document);
  sl_field_put_number (object, "offset", (gint64) selection->offset);
  sl_field_put_text (object, "lane", selection->lane);
  sl_field_put_text (object, "name", selection->name);
}

static SlIdentity
read_selection (SlFields fields)
{
  return (SlIdentity){ (guint) sl_fields_get_number (fields, "document", 0, G_MAXINT, 0),
                       (guint64) sl_fields_get_number (fields, "offset", 0, G_MAXINT64, 0),
                       g_strdup (sl_fields_get_text (fields, "lane", NULL)),
                       g_strdup (sl_fields_get_text (fields, "name", "")) };
}

static void
write_filter (JsonObject *object, const SlChartSettings *settings)
{
  sl_field_put_text (object, "text", settings->filter->text);
  sl_field_put_switch (object, "regex", (settings->filter->flags & SL_FILTER_REGEX) != 0);
  sl_field_put_switch (object, "in_arguments",
                       (settings->filter->flags & SL_FILTER_IN_ARGUMENTS) != 0);
  sl_field_put_switch (object, "hides", settings->hides_others);
}

static void
read_filter (SlFields fields, SlChartSettings *settings)
{
  const char *text = sl_fields_get_text (fields, "text", NULL);
  SlFilterFlags how = (sl_fields_get_switch (fields, "regex") ? SL_FILTER_REGEX : 0) |
                      (sl_fields_get_switch (fields, "in_arguments") ? SL_FILTER_IN_ARGUMENTS : 0);

  settings->hides_others = sl_fields_get_switch (fields, "hides");
  if (text != NULL && (settings->filter = sl_filter_parse (text, how, NULL)) == NULL)
    sl_fields_refuse (fields, "text");
}

static void
write_view (JsonObject *view, const SlViewState *state)
{
  if (!sl_range_is_empty (state->zoom))
    sl_field_put_range (sl_field_put_object (view, "zoom"), state->zoom);
  if (!sl_range_is_empty (state->range))
    sl_field_put_range (sl_field_put_object (view, "range"), state->range);
  if (state->selection.lane != NULL)
    write_selection (sl_field_put_object (view, "selection"), &state->selection);
  if (state->settings.filter != NULL)
    write_filter (sl_field_put_object (view, "filter"), &state->settings);
  sl_field_put_switch (view, "all_flows", state->shows_all_flows);
  sl_field_put_number (view, "name_width", (gint64) state->name_width);
  sl_field_put_number (view, "scroll", (gint64) state->scroll);
  sl_field_put_text (view, "pane", state->pane);
  sl_field_put_text (view, "lane_filter", state->settings.lane_pattern);
  sl_field_put_number (view, "short_rows", state->settings.n_short_rows);
  if (state->has_settings)
    sl_field_put_object (view, "lanes");
  write_lanes (view, &state->settings);
  write_colors (view, state);
}

static void
read_view (SlFields view, SlViewState *state)
{
  state->zoom = sl_fields_get_range (sl_fields_enter (view, "zoom"));
  state->range = sl_fields_get_range (sl_fields_enter (view, "range"));
  state->selection = read_selection (sl_fields_enter (view, "selection"));
  state->shows_all_flows = sl_fields_get_switch (view, "all_flows");
  state->name_width = (double) sl_fields_get_number (view, "name_width", 0, MAX_NAME_WIDTH, 0);
  state->scroll = (double) sl_fields_get_number (view, "scroll", 0, MAX_PIXELS, 0);
  state->pane = g_strdup (sl_fields_get_text (view, "pane", NULL));
  state->settings.lane_pattern = g_strdup (sl_fields_get_text (view, "lane_filter", NULL));
  state->settings.n_short_rows = (guint) sl_fields_get_number (view, "short_rows", 0, G_MAXINT, 0);
  state->has_settings = sl_fields_has (view, "lanes");
  read_lanes (sl_fields_enter (view, "lanes"), &state->settings);
  read_colors (view, state);
  read_filter (sl_fields_enter (view, "filter"), &state->settings);
}

void
sl_fields_write_state (JsonObject *root, const SlViewState *state)
{
  if (state->has_axis && state->axis == SL_AXIS_CYCLES)
    sl_field_put_number (root, "ticks_per_cycle", SL_TICKS_PER_CYCLE);
  else if (state->has_axis)
    sl_field_put_number (root, "ticks_per_second",
                         state->axis == SL_AXIS_TIME ? NANOSECONDS : state->axis);
  for (guint i = 0; i < state->notes->len; i++)
    {
      const SlNote *note = &g_array_index (state->notes, SlNote, i);
      JsonObject *object = sl_field_append_object (root, "notes");

      sl_field_put_range (object, note->time);
      sl_field_put_text (object, "name", note->name);
      sl_field_put_text (object, "text", note->text);
    }
  write_view (sl_field_put_object (root, "view"), state);
}

static int
earlier_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlNote *) a)->time.start, ((const SlNote *) b)->time.start);
}

/* Words whose time is damaged are kept, at time 0. */
static void
read_notes (SlFields root, GArray *notes)
{
  g_autoptr (GArray) objects = sl_fields_dup_objects (root, "notes");
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (SlNote));

  for (guint i = 0; i < objects->len; i++)
    {
      SlFields fields = g_array_index (objects, SlFields, i);
      SlRange time = sl_fields_get_range (fields);
      SlNote note = { sl_range_is_empty (time) ? (SlRange){ 0, 0 } : time,
                      (char *) sl_fields_get_text (fields, "name", ""),
                      (char *) sl_fields_get_text (fields, "text", "") };

      g_array_append_val (found, note);
    }
  g_array_sort (found, earlier_first);
  sl_notes_add_all (notes, found);
}

void
sl_fields_read_state (SlFields root, SlViewState *state)
{
  gint64 rate = sl_fields_get_number (root, "ticks_per_second", SL_TICKS_PER_CYCLE,
                                      SL_MAX_CLOCK_HZ * SL_TICKS_PER_CYCLE, 0);

  state->has_axis = rate > 0 || sl_fields_has (root, "ticks_per_cycle");
  state->axis = rate == 0 ? SL_AXIS_CYCLES : rate == NANOSECONDS ? SL_AXIS_TIME : rate;
  read_notes (root, state->notes);
  read_view (sl_fields_enter (root, "view"), state);
}
