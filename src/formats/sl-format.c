#include "formats/sl-format.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"

#define BINARY_TEST_SIZE 1024

/* A decimal comma or a name's comma is likelier than a stray tab or semicolon on every row. */
#define USUAL_SEPARATORS "\t;,"

/* Detection takes the first that matches. */
static const SlFormat *const formats[] = {
  &sl_format_catapult_html,  &sl_format_snitch_roi,       &sl_format_json,
  &sl_format_snapdragon,     &sl_format_snapdragon_trace, &sl_format_snitch_perf,
  &sl_format_snitch_regions, &sl_format_snitch_layout,    &sl_format_cf4ocl,
  &sl_format_table,
};

const SlFormat *
sl_format_get (guint index)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (!formats[i]->is_refused && index-- == 0)
      return formats[i];
  return NULL;
}

const SlFormat *
sl_format_find (const char *id)
{
  const SlFormat *format;

  for (guint i = 0; (format = sl_format_get (i)) != NULL; i++)
    if (g_ascii_strcasecmp (id, format->id) == 0)
      break;
  return format;
}

char *
sl_format_list_ids (void)
{
  GString *list = g_string_new (NULL);
  const SlFormat *format;

  for (guint i = 0; (format = sl_format_get (i)) != NULL; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", format->id);
  return g_string_free (list, FALSE);
}

SlTableHead *
sl_format_find_table (const SlFormat *format, SlSlice head, const SlReadOptions *options)
{
  return sl_table_head_find (head,
                             format->separators != NULL ? format->separators : USUAL_SEPARATORS,
                             format->starts_table, options);
}

/* Names above the columns may state another unit or order, so they are not just a title. */
static gboolean
has_column_names (SlSlice head, const SlReadOptions *options)
{
  g_autoptr (SlTableHead) table = sl_format_find_table (&sl_format_table, head, options);

  return table != NULL && sl_row_count_numbers (sl_table_head_get (table, 0)) == 0;
}

static gboolean
matches (const SlFormat *format, SlSlice head, const SlReadOptions *options)
{
  g_autoptr (SlTableHead) table = NULL;

  if (format->matches != NULL)
    return format->matches (head);
  if (sl_read_options_has_columns (options))
    return format == &sl_format_table;
  table = sl_format_find_table (format, head, options);
  return table != NULL && !(format->is_headless && has_column_names (head, options));
}

static gboolean
looks_binary (SlSlice head)
{
  gsize length = MIN (head.length, BINARY_TEST_SIZE);
  gsize controls = 0;

  for (gsize i = 0; i < length; i++)
    controls +=
        (guint8) head.data[i] < ' ' && !g_ascii_isspace (head.data[i]) && head.data[i] != '\033';
  return controls > length / 16;
}

static gboolean
check_is_text (SlInput *input, GError **error)
{
  g_autoptr (SlProblems) damage = sl_problems_new ();
  SlSlice head = sl_input_get_head (input);
  const char *reason = NULL;

  sl_input_report (input, damage);
  if (head.length == 0 && sl_problems_get_length (damage) > 0)
    reason = _ ("the compressed data is cut off or damaged, and none of it can be read");
  else if (head.length < SL_INPUT_HEAD_SIZE / 2 &&
           sl_json_skip_space (head.data) == head.data + head.length)
    reason = _ ("the file is empty");
  else if (g_str_has_prefix (head.data, "\xff\xfe") || g_str_has_prefix (head.data, "\xfe\xff"))
    reason = _ ("the file is not UTF-8. It starts like UTF-16, so choose that (--encoding UTF-16)");
  else if (looks_binary (head) && memmem (head.data, head.length, "\"ph\"", 4) == NULL)
    reason = _ ("this is a binary file, not a trace in JSON or a table. A Perfetto protobuf trace "
                "must first be converted to JSON");
  if (reason != NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE, "%s: %s", sl_input_get_name (input),
                 reason);
  return reason == NULL;
}

const SlFormat *
sl_format_choose (SlInput *input, const SlReadOptions *options, GError **error)
{
  if (!check_is_text (input, error))
    return NULL;
  if (options->format != NULL)
    return options->format;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (matches (formats[i], sl_input_get_head (input), options))
      return formats[i];
  return &sl_format_json;
}
