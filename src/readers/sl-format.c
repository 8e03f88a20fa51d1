#include "readers/sl-format.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "readers/sl-foreign.h"
#include "readers/tables/sl-mapped-table.h"

/* A decimal comma or a name's comma is likelier than a stray tab or semicolon on every row. */
#define USUAL_SEPARATORS "\t;,"

const SlFormat sl_format_archive = { .id = "archive", .title = N_ ("Archive") };

#define LIST(name) &(name),

static const SlFormat *const formats[] = { SL_FOR_EACH_FORMAT (LIST) };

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
sl_format_find_table (const SlFormat *format, SlInput *input, const SlReadOptions *options)
{
  const char *separators = format->separators != NULL ? format->separators : USUAL_SEPARATORS;
  SlSlice text = sl_input_get_head_lines (input);
  SlTableHead *table = NULL;

  if (format->is_header != NULL)
    table = sl_table_head_find (text, separators, format->is_header, options);
  return table != NULL ? table
                       : sl_table_head_find (text, separators, format->starts_table, options);
}

/* Too few names for a header to be sure, but no title either: it has no spaces and no value. */
static gboolean
is_two_words (const SlTableHead *head)
{
  const SlRow *row = sl_table_head_get (head, 0);

  for (guint column = 0; column < row->width; column++)
    {
      g_autofree char *cell = sl_row_dup (row, column);

      if (sl_row_has_space_before (row, column) ||
          !g_regex_match_simple ("^[\\pL_][\\pL\\d_]*$", cell, 0, 0))
        return FALSE;
    }
  return row->width == 2;
}

/* Names above the columns may state another unit or order, so they are not just a title. */
static gboolean
is_under_column_names (const SlFormat *format, const SlTableHead *table, SlInput *input)
{
  SlReadOptions options = { .separator = table->separator };
  g_autoptr (SlTableHead) any = sl_format_find_table (&sl_format_table, input, &options);
  guint64 start = sl_table_head_get (table, 0)->line;
  g_autoptr (SlTableHead) words =
      format->is_headless
          ? sl_table_head_find (sl_input_get_head_lines (input), "", is_two_words, &options)
          : NULL;

  if (any == NULL)
    return FALSE;
  if (words != NULL && sl_table_head_get (words, 0)->line + 1 == start)
    return TRUE;
  if (format->is_headless)
    return sl_table_head_get_header (any) != NULL && sl_table_head_get (any, 0)->line <= start;
  return sl_format_table.is_header (any) && sl_table_head_get (any, 0)->line < start;
}

static gboolean
matches_table (const SlFormat *format, SlInput *input, const SlReadOptions *options)
{
  g_autoptr (SlTableHead) table = NULL;

  if (sl_read_options_has_columns (options))
    return format == &sl_format_table;
  table = sl_format_find_table (format, input, options);
  return table != NULL &&
         (format == &sl_format_table || !is_under_column_names (format, table, input));
}

static gboolean
check_is_text (SlInput *input, GError **error)
{
  g_autoptr (SlProblems) damage = sl_problems_new ();
  SlSlice head = sl_input_get_head (input);
  const char *reason = NULL;

  sl_input_report (input, damage);
  if (head.length == 0 && sl_problems_find_loss (damage) != NULL)
    reason = _ ("the compressed data is cut off or damaged, and none of it can be read");
  else if (sl_input_head_is_all (input) &&
           sl_json_skip_space (head.data) == head.data + head.length)
    reason = _ ("the file is empty");
  else if (g_str_has_prefix (head.data, "\xff\xfe") || g_str_has_prefix (head.data, "\xfe\xff"))
    reason = _ ("the file is not UTF-8. It starts like UTF-16, so choose that (--encoding UTF-16)");
  if (reason != NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE, "%s: %s", sl_input_get_name (input),
                 reason);
  return reason == NULL && sl_foreign_check_start (input, error);
}

static const SlFormat *
detect_other_than_table (SlInput *input, gboolean is_binary)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->matches != NULL && formats[i]->is_binary == is_binary &&
        formats[i]->matches (sl_input_get_head (input)))
      return formats[i];
  return NULL;
}

static const SlFormat *
detect_table (SlInput *input, const SlReadOptions *options)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->starts_table != NULL && matches_table (formats[i], input, options))
      return formats[i];
  return NULL;
}

const SlFormat *
sl_format_choose (SlInput *input, const SlReadOptions *options, GError **error)
{
  const SlFormat *format = options->format;
  const SlFormat *binary =
      format != NULL && format->is_binary ? format : detect_other_than_table (input, TRUE);

  if (binary != NULL && !sl_input_is_archive (input))
    return binary;
  if (!check_is_text (input, error))
    return NULL;
  if (sl_input_is_archive (input))
    return &sl_format_archive;
  if (format == NULL || (options->is_for_tables && format->starts_table != NULL))
    format = detect_other_than_table (input, FALSE);
  if (format == NULL || (format == &sl_format_ninja && sl_read_options_has_columns (options)))
    format = options->format;
  if ((format == NULL || format->starts_table != NULL) && !sl_table_head_widen (input, error))
    return NULL;
  if (options->format == NULL && format != &sl_format_catapult_html &&
      format != &sl_format_kernel && (format != NULL || !sl_read_options_has_columns (options)) &&
      !sl_foreign_check_text (input, error))
    return NULL;
  if (format == NULL)
    format = detect_table (input, options);
  if (format == NULL && !sl_format_json.matches (sl_input_get_head (input)) &&
      !sl_table_head_check_limits (input, USUAL_SEPARATORS, error))
    return NULL;
  return format != NULL ? format : &sl_format_json;
}
