#include "cli/sl-format-options.h"

#include <glib/gi18n.h>

#include "cli/sl-command.h"

static SlReadOptions *
get_options (gpointer invocation)
{
  return &((SlInvocation *) invocation)->read;
}

static gboolean
refuse (const char *message, const char *value, GError **error)
{
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message, value);
  return FALSE;
}

static gboolean
parse_format (const char *option, const char *value, gpointer data, GError **error)
{
  g_autofree char *ids = sl_format_list_ids ();

  if ((get_options (data)->format = sl_format_find (value)) != NULL)
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("there is no format “%s”; the formats are %s"), value, ids);
  return FALSE;
}

static gboolean
parse_columns (const char *option, const char *value, gpointer data, GError **error)
{
  return sl_read_options_parse_columns (get_options (data), value) ||
         refuse (_ ("--columns takes ROLE=COLUMN,… with the roles process, lane, name, color, "
                    "start, end, "
                    "duration, time and value, not “%s”"),
                 value, error);
}

static gboolean
parse_separator (const char *option, const char *value, gpointer data, GError **error)
{
  return sl_read_options_parse_separator (get_options (data), value) ||
         refuse (
             _ ("--separator takes comma, semicolon, tab, space or one punctuation mark, not “%s”"),
             value, error);
}

static gboolean
parse_decimal_mark (const char *option, const char *value, gpointer data, GError **error)
{
  return sl_read_options_parse_decimal_mark (get_options (data), value) ||
         refuse (_ ("--decimal-mark takes point or comma, not “%s”"), value, error);
}

static gboolean
parse_date_order (const char *option, const char *value, gpointer data, GError **error)
{
  return sl_date_order_parse (value, &get_options (data)->date_order) ||
         refuse (_ ("--date-order takes dmy or mdy, not “%s”"), value, error);
}

void
sl_format_options_add (GOptionGroup *group)
{
  static const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_CALLBACK, parse_format,
      N_ ("The input's format, if its content should not decide"), N_ ("FORMAT") },
    { "columns", 0, 0, G_OPTION_ARG_CALLBACK, parse_columns,
      N_ ("Map a table's columns, such as lane=Thread,name=2,start=T0,end=T1"), N_ ("MAP") },
    { "separator", 0, 0, G_OPTION_ARG_CALLBACK, parse_separator,
      N_ ("What separates a table's cells"), N_ ("MARK") },
    { "decimal-mark", 0, 0, G_OPTION_ARG_CALLBACK, parse_decimal_mark,
      N_ ("A table's decimal mark: point or comma"), N_ ("MARK") },
    { "date-order", 0, 0, G_OPTION_ARG_CALLBACK, parse_date_order,
      N_ ("Whether a date such as 03/01/2026 has its day or its month first"), "dmy|mdy" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}
