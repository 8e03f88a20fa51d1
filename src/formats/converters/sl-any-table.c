#include <glib/gi18n.h>

#include "formats/converters/sl-mapped-table.h"

/* A table of no known kind: where it starts, and what its columns may mean. */

static gboolean
is_data_below (const SlRow *row, gconstpointer data)
{
  const SlRow *first = data;
  guint n_filled = sl_row_count_filled (row);

  /* A title or a "Date: ..." row is narrower than the data. An index column may have no name. */
  return n_filled >= 2 && sl_row_count_numbers (row) > 0 &&
         n_filled <= sl_row_count_filled (first) + !sl_row_has (first, 0);
}

static gboolean
names_a_wanted_column (const SlTableHead *head)
{
  for (SlRole role = SL_ROLE_START; role < SL_N_ROLES; role++)
    if (head->options->columns[role] != NULL &&
        sl_row_find (sl_table_head_get (head, 0), head->options->columns[role]) != SL_NO_COLUMN)
      return TRUE;
  return FALSE;
}

/* Details of the export, such as "Rows: 12", are followed by a row of names. */
static gboolean
is_above_names (const SlTableHead *head)
{
  guint n_filled = sl_row_count_filled (sl_table_head_get (head, 0));

  for (guint i = 1; n_filled == 2 && i + 1 < MIN (head->rows->len, 10); i++)
    if (sl_row_count_numbers (sl_table_head_get (head, i)) == 0 &&
        sl_row_count_filled (sl_table_head_get (head, i)) >= 2)
      return TRUE;
  return FALSE;
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);
  gboolean is_header = sl_mapped_table_get_header (head) != NULL;

  if (sl_row_count_filled (first) < 2)
    return FALSE;
  if (is_header && names_a_wanted_column (head))
    return TRUE;
  return !is_above_names (head) &&
         sl_table_head_test_most (head, is_header ? 1 : 0, is_data_below, first);
}

static guint
find_by_pattern (const SlRow *header, const char *words)
{
  /* A unit may follow, as in "Start (ms)" or "start_ns". */
  g_autofree char *pattern =
      g_strdup_printf ("^(%s)(time|stamp)?([[(].*|[nuμm]?s|cycles)?$", words);
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  for (guint column = 0; column < header->width; column++)
    {
      g_autofree char *name = sl_column_name_fold (sl_row_get (header, column));

      if (g_regex_match (regex, name, 0, NULL))
        return column;
    }
  return SL_NO_COLUMN;
}

static void
propose_columns (const SlRow *header, guint columns[SL_N_ROLES])
{
  static const char *const words[SL_N_ROLES] = {
    [SL_ROLE_PROCESS] = "process|processname|processid|pid|device|host|rank",
    [SL_ROLE_LANE] = "lane|thread|threadname|threadid|tid|track|queue|stream|worker|core|hart",
    [SL_ROLE_NAME] = "name|event|eventname|label|task|function|kernel|region|metric|counter",
    [SL_ROLE_START] = "start|begin|tstart|from",
    [SL_ROLE_END] = "end|stop|finish|tend|to",
    [SL_ROLE_DURATION] = "duration|dur|elapsed|length",
    [SL_ROLE_VALUE] = "value",
  };

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    columns[role] = find_by_pattern (header, words[role]);
  if (columns[SL_ROLE_START] == SL_NO_COLUMN)
    columns[SL_ROLE_START] = find_by_pattern (header, "time|ts|t");
  if (columns[SL_ROLE_END] != SL_NO_COLUMN)
    columns[SL_ROLE_DURATION] = SL_NO_COLUMN;
  if (columns[SL_ROLE_END] != SL_NO_COLUMN || columns[SL_ROLE_DURATION] != SL_NO_COLUMN)
    columns[SL_ROLE_VALUE] = SL_NO_COLUMN;
}

const SlFormat sl_format_table = {
  .id = "table",
  .title = N_ ("Other Table"),
  .description = N_ ("Any table with a row for each interval or counter sample."),
  .starts_table = starts_table,
  .propose_columns = propose_columns,
  .convert = sl_mapped_table_convert,
};
