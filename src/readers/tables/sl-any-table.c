#include <glib/gi18n.h>

#include "readers/tables/sl-column-names.h"
#include "readers/tables/sl-mapped-table.h"

/* A table of no known kind: where it starts, and what its columns may mean. */

/* Fewer cells may be a detail of the export, such as "Exported, today". */
#define MIN_CERTAIN_CELLS 3
#define MAX_RIVAL_ROWS 50

static gboolean
is_data (const SlRow *row)
{
  return sl_row_count_filled (row) >= 2 && sl_row_count_times (row) > 0;
}

static gboolean
is_data_below (const SlRow *row, gconstpointer data)
{
  const SlRow *first = data;

  /* A title or a "Date: ..." row is narrower than the data. An index column may have no name. */
  return is_data (row) &&
         sl_row_count_filled (row) <= sl_row_count_filled (first) + !sl_row_has (first, 0);
}

static gboolean
is_data_as_wide (const SlRow *row, gconstpointer first)
{
  return is_data (row) && row->width >= ((const SlRow *) first)->width;
}

static gboolean
has_cells (const SlRow *row, gconstpointer unused)
{
  return row->n_cells >= 2;
}

/* Prose and source code have a separator in a line here and there. */
static gboolean
has_cells_below (const SlTableHead *head)
{
  return head->rows->len == 1 || sl_table_head_test_most (head, 1, has_cells, NULL);
}

/* Prose has spaces too, but its lines are neither alike nor full of numbers. */
static gboolean
is_data_between_spaces (const SlRow *row, gconstpointer first)
{
  guint width = ((const SlRow *) first)->width;

  return sl_row_count_numbers (row) >= 2 && row->width >= width && row->width <= width + 2;
}

/* Of several rows with such names, the clearest is the header, and the first of equals. */
static gboolean
is_header (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);
  guint rating = sl_column_names_rate (first, head->options);

  if (rating == 0 || !has_cells_below (head) ||
      (head->separator == ' ' && head->options->separator != ' ' &&
       !sl_table_head_test_most (head, 1, is_data_between_spaces, first)))
    return FALSE;
  for (guint i = 1; i < MIN (head->rows->len, MAX_RIVAL_ROWS); i++)
    if (sl_column_names_rate (sl_table_head_get (head, i), head->options) > rating)
      return FALSE;
  return TRUE;
}

/* Details of the export, such as "Rows: 12", are followed by a row of names. */
static gboolean
is_above_names (const SlTableHead *head)
{
  guint n_filled = sl_row_count_filled (sl_table_head_get (head, 0));

  for (guint i = 1; n_filled == 2 && i + 1 < MIN (head->rows->len, 10); i++)
    if (sl_row_count_times (sl_table_head_get (head, i)) == 0 &&
        sl_row_count_filled (sl_table_head_get (head, i)) >= 2)
      return TRUE;
  return FALSE;
}

/* A sentence has a space after each comma. */
static gboolean
is_sentence (const SlRow *row)
{
  for (guint column = 1; column < row->width; column++)
    if (!sl_row_has_space_before (row, column))
      return FALSE;
  return TRUE;
}

/* Names that mean nothing to us are the header too, unless fuller ones come before the data. */
static gboolean
is_header_of_other_names (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);
  guint n_filled = sl_row_count_filled (first);

  for (guint i = 1; i < head->rows->len; i++)
    {
      const SlRow *row = sl_table_head_get (head, i);

      if (is_data (row) && sl_row_count_filled (row) >= MIN_CERTAIN_CELLS)
        return !is_sentence (first) || is_sentence (row) || is_data_below (row, first);
      if (sl_row_count_filled (row) > n_filled)
        return FALSE;
    }
  return sl_table_head_test_most (head, 1, is_data_below, first);
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);
  guint n_filled = sl_row_count_filled (first);
  guint n_numbers = sl_row_count_times (first);

  if (n_filled < 2)
    return FALSE;
  if (head->separator == ' ' && head->options->separator != ' ')
    return n_numbers == 0 && n_filled >= MIN_CERTAIN_CELLS &&
           sl_table_head_test_most (head, 1, is_data_below, first) &&
           sl_table_head_test_most (head, 1, is_data_between_spaces, first);
  if (n_filled >= MIN_CERTAIN_CELLS && n_numbers == 0 && head->separator != ' ')
    return has_cells_below (head) && is_header_of_other_names (head);
  if (sl_row_looks_like_data (first) && sl_table_head_test_most (head, 0, is_data_as_wide, first))
    return TRUE;
  return !is_above_names (head) &&
         sl_table_head_test_most (head, n_numbers == 0 ? 1 : 0, is_data_below, first);
}

const SlFormat sl_format_table = {
  .id = "table",
  .title = N_ ("Other Table"),
  .description = N_ ("Any table with a row for each task, interval or counter sample."),
  .starts_table = starts_table,
  .separators = "\t;,| ",
  .is_header = is_header,
  .propose_columns = sl_column_names_propose,
  .convert = sl_mapped_table_convert,
  .visit_arguments = sl_mapped_table_visit_arguments,
};
