#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "readers/sl-format.h"
#include "views/sl-fields.h"

/* The recipe in a view file. */

static char *
dup_relative (const char *path, const char *folder)
{
  g_auto (GStrv) to = g_strsplit (path + 1, "/", -1);
  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1);
  GString *relative = g_string_new (NULL);
  guint shared = 0;

  while (from[shared] != NULL && to[shared] != NULL && to[shared + 1] != NULL &&
         g_str_equal (from[shared], to[shared]))
    shared++;
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append (relative, "../");
  for (guint i = shared; to[i] != NULL; i++)
    g_string_append_printf (relative, i > shared ? "/%s" : "%s", to[i]);
  return g_string_free (relative, FALSE);
}

static void
write_path (JsonObject *input, const char *absolute, const char *folder)
{
  g_autofree char *path = folder != NULL ? dup_relative (absolute, folder) : g_strdup (absolute);
  g_autofree char *escaped =
      g_utf8_validate (path, -1, NULL) ? NULL : g_uri_escape_string (path, "/", TRUE);

  sl_field_put_text (input, "path", escaped != NULL ? escaped : path);
  sl_field_put_switch (input, "path_is_escaped", escaped != NULL);
}

/* NULL unless it names something on this machine. */
static char *
read_path (SlFields input, const char *folder)
{
  const char *written = sl_fields_get_text (input, "path", "");
  g_autofree char *path = sl_fields_get_switch (input, "path_is_escaped")
                              ? g_uri_unescape_string (written, NULL)
                              : g_strdup (written);
  g_autofree char *excerpt = sl_shorten (written, 200);

  if (path != NULL && *path != '\0' && strstr (path, "://") == NULL)
    return g_canonicalize_filename (path, folder != NULL ? folder : "/");
  sl_problems_add_loss (input.problems, input.file,
                        _ ("left out an input that is not the path of a local file"),
                        &(SlPlace){ .excerpt = excerpt }, 1);
  return NULL;
}

static void
write_time_base (JsonObject *object, SlTimeBase base)
{
  sl_field_put_text (object, "unit", base.unit != SL_UNIT_AUTO ? sl_unit_get_id (base.unit) : NULL);
  sl_field_put_number (object, "clock_hz", (gint64) base.clock_hz);
}

static SlTimeBase
read_time_base (SlFields fields)
{
  SlTimeBase base = { .clock_hz = (guint64) sl_fields_get_number (fields, "clock_hz", 0,
                                                                  SL_MAX_CLOCK_HZ, 0) };
  const char *unit = sl_fields_get_text (fields, "unit", NULL);

  if (unit != NULL && !sl_unit_parse (unit, &base.unit))
    sl_fields_refuse (fields, "unit");
  return base;
}

void
sl_fields_write_options (JsonObject *input, const SlReadOptions *options)
{
  const char separator[] = { options->separator, '\0' };
  const char decimal_mark[] = { options->decimal_mark, '\0' };

  sl_field_put_text (input, "format", options->format != NULL ? options->format->id : NULL);
  sl_field_put_text (input, "encoding", options->encoding);
  write_time_base (input, options->time_base);
  sl_field_put_switch (input, "only_for_tables", options->is_for_tables);
  sl_field_put_text (input, "separator", *separator != '\0' ? separator : NULL);
  sl_field_put_text (input, "decimal_mark", *decimal_mark != '\0' ? decimal_mark : NULL);
  sl_field_put_text (input, "date_order", sl_date_order_get_id (options->date_order));
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (options->columns[role] != NULL)
      sl_field_put_text (sl_field_put_object (input, "columns"), sl_role_get_id (role),
                         options->columns[role]);
}

void
sl_fields_read_options (SlFields input, SlReadOptions *options)
{
  const char *format = sl_fields_get_text (input, "format", NULL);
  const char *separator = sl_fields_get_text (input, "separator", NULL);
  const char *decimal_mark = sl_fields_get_text (input, "decimal_mark", NULL);
  const char *date_order = sl_fields_get_text (input, "date_order", NULL);
  SlFields columns = sl_fields_enter (input, "columns");

  if (format != NULL && (options->format = sl_format_find (format)) == NULL)
    sl_fields_refuse (input, "format");
  if (separator != NULL && !sl_read_options_parse_separator (options, separator))
    sl_fields_refuse (input, "separator");
  if (decimal_mark != NULL && !sl_read_options_parse_decimal_mark (options, decimal_mark))
    sl_fields_refuse (input, "decimal_mark");
  if (date_order != NULL && !sl_date_order_parse (date_order, &options->date_order))
    sl_fields_refuse (input, "date_order");
  options->encoding = g_strdup (sl_fields_get_text (input, "encoding", NULL));
  options->time_base = read_time_base (input);
  options->is_for_tables = sl_fields_get_switch (input, "only_for_tables");
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    options->columns[role] = g_strdup (sl_fields_get_text (columns, sl_role_get_id (role), NULL));
}

static void
write_merge (JsonObject *merge, const SlProvenance *file)
{
  json_object_set_int_member (merge, "offset",
                              (gint64) CLAMP (file->offset, -G_MAXINT64, G_MAXINT64));
  sl_field_put_range (merge, file->window);
  for (guint i = 0; i < file->left_out->len; i++)
    sl_field_append_text (merge, "left_out", file->left_out->pdata[i]);
}

static void
read_merge (SlFields merge, SlProvenance *file)
{
  file->is_merged = merge.object != NULL;
  file->offset = sl_fields_get_number (merge, "offset", -G_MAXINT64, G_MAXINT64, 0);
  file->window = sl_fields_get_range (merge);
  g_ptr_array_extend_and_steal (file->left_out, sl_fields_dup_texts (merge, "left_out"));
}

void
sl_fields_write_inputs (JsonObject *root, const char *folder, const GArray *ingredients)
{
  for (guint i = 0; i < ingredients->len; i++)
    {
      const SlIngredient *ingredient = &g_array_index (ingredients, SlIngredient, i);
      JsonObject *input = sl_field_append_object (root, "inputs");

      write_path (input, ingredient->file->path, folder);
      sl_field_put_text (input, "fingerprint", ingredient->file->fingerprint);
      sl_fields_write_options (input, &ingredient->file->options);
      if (ingredient->file->is_merged)
        write_merge (sl_field_put_object (input, "merge"), ingredient->file);
      for (guint k = 0; k < ingredient->placements->len; k++)
        {
          const SlPlacement *placement = &g_array_index (ingredient->placements, SlPlacement, k);
          JsonObject *document = sl_field_append_object (input, "documents");

          json_object_set_int_member (document, "offset", placement->offset);
          write_time_base (document, placement->time_base);
        }
    }
}

static void
read_input (SlFields input, const char *folder, GArray *ingredients)
{
  g_autofree char *path = read_path (input, folder);
  g_autoptr (SlProvenance) file = sl_provenance_new (
      path, sl_fields_get_text (input, "fingerprint", NULL), &(SlReadOptions){ 0 });
  g_autoptr (GArray) documents = sl_fields_dup_objects (input, "documents");
  SlIngredient *ingredient;

  sl_fields_read_options (input, &file->options);
  read_merge (sl_fields_enter (input, "merge"), file);
  if (path == NULL)
    return;
  if (file->is_merged && ingredients->len == 0)
    {
      sl_fields_refuse (input, "merge");
      return;
    }
  ingredient = sl_ingredients_add (ingredients, file);
  for (guint i = 0; i < documents->len; i++)
    {
      SlFields document = g_array_index (documents, SlFields, i);
      SlPlacement placement = { read_time_base (document),
                                .offset = sl_fields_get_number (document, "offset", -G_MAXINT64,
                                                                G_MAXINT64, 0) };

      g_array_append_val (ingredient->placements, placement);
    }
}

void
sl_fields_read_inputs (SlFields root, const char *folder, GArray *ingredients)
{
  g_autoptr (GArray) inputs = sl_fields_dup_objects (root, "inputs");

  for (guint i = 0; i < inputs->len; i++)
    read_input (g_array_index (inputs, SlFields, i), folder, ingredients);
}
