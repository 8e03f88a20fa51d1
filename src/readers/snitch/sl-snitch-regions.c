#include <glib/gi18n.h>

#include "readers/tables/sl-cells.h"
#include "readers/tables/sl-column-names.h"

/* The k-th name in the header belongs to the k-th start,end pair after the hart id, whatever its
 * column. */

static gboolean
labels_hart_column (const SlRow *header)
{
  static const char *const labels[] = { "hart", "harts", "hartid", "core",      "coreid",
                                        "id",   "tid",   "thread", "unnamed:0", NULL };
  g_autofree char *first = sl_column_name_fold (sl_row_get (header, 0));

  return g_strv_contains (labels, first);
}

static GArray *
list_name_columns (const SlRow *header)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint column = labels_hart_column (header) ? 1 : 0; column < header->width; column++)
    if (sl_row_has (header, column))
      g_array_append_val (columns, column);
  return columns;
}

static gboolean
names_stand_over_pairs (const GArray *names)
{
  for (guint i = 0; i < names->len; i++)
    if (g_array_index (names, guint, i) != 1 + 2 * i)
      return FALSE;
  return TRUE;
}

static gboolean
has_whole_pair (const SlRow *row)
{
  for (guint start = 1; start < row->width; start += 2)
    if (sl_number_is_valid (sl_row_get (row, start)) &&
        sl_number_is_valid (sl_row_get (row, start + 1)))
      return TRUE;
  return FALSE;
}

static gboolean
is_hart_row (const SlRow *row, gconstpointer data)
{
  const GArray *names = data;
  gboolean has_note = row->width % 2 == 0 && !sl_number_is_valid (sl_row_get (row, row->width - 1));

  return sl_cells_is_hart (row, 0) &&
         sl_row_count_numbers (row) + has_note == sl_row_count_filled (row) &&
         (row->width == 1 || has_whole_pair (row)) && (row->width - 1) / 2 <= names->len;
}

/* A layout, like any other table, has one column for each name. */
static gboolean
has_two_columns_per_name (const SlTableHead *head, const GArray *names)
{
  for (guint i = 1; i < head->rows->len; i++)
    if (sl_table_head_get (head, i)->n_cells > 2 * names->len &&
        has_whole_pair (sl_table_head_get (head, i)))
      return TRUE;
  return FALSE;
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *header = sl_table_head_get (head, 0);
  g_autoptr (GArray) names = list_name_columns (header);
  gboolean is_spaced = names->len > 1 && names_stand_over_pairs (names);
  const SlRow *next = head->rows->len > 1 ? sl_table_head_get (head, 1) : NULL;

  if (names->len == 0 || sl_number_is_valid (sl_row_get (header, 0)))
    return FALSE;
  if (next == NULL)
    return is_spaced && sl_row_count_numbers (header) == 0;
  /* A title, or a row of groups, has the real header below it. */
  if (sl_row_count_numbers (next) == 0 && (!is_spaced || sl_row_count_filled (next) == names->len))
    return FALSE;
  if (head->options->format == &sl_format_snitch_regions)
    return sl_number_is_valid (sl_row_get (next, 0)) || is_spaced;
  /* A lone name in the first column is a title, and "start" and "end" side by side are columns. */
  return sl_table_head_test_most (head, 1, is_hart_row, names) &&
         (is_spaced || (header->width > 1 && is_hart_row (next, names) &&
                        sl_column_names_rate (header, head->options) == 0 &&
                        has_two_columns_per_name (head, names)));
}

static void
convert_row (SlConversion *conversion, const SlRow *row, const SlRow *header, const GArray *names)
{
  SlEmittedInterval interval = { 0 };

  if (!sl_cells_read_hart (conversion, row, 0, &interval.tid))
    return;
  for (guint pair = 0, start = 1; start < row->width; pair++, start += 2)
    {
      gboolean is_extra_column =
          start + 1 == header->n_cells && start + 1 == row->n_cells && sl_row_has (header, start);

      if (is_extra_column || (!sl_row_has (row, start) && !sl_row_has (row, start + 1)))
        continue;
      if (pair >= names->len)
        {
          sl_conversion_warn (conversion, row->line, row->raw,
                              _ ("skipped times that the header has no region name for"));
          return;
        }
      interval.offset = row->offset + start;
      interval.name = sl_row_get (header, g_array_index (names, guint, pair));
      if (sl_cells_read_span (conversion, row, start, start + 1, &interval))
        sl_cells_add_region (conversion, &interval);
    }
}

static void
convert (SlConversion *conversion)
{
  g_autofree SlRow *header = sl_conversion_take_header (conversion);
  g_autoptr (GArray) names = header != NULL ? list_name_columns (header) : NULL;
  const SlRow *row;

  while (names != NULL && (row = sl_conversion_next_row (conversion)) != NULL)
    convert_row (conversion, row, header, names);
}

const SlFormat sl_format_snitch_regions = {
  .id = "snitch",
  .title = N_ ("Snitch Regions"),
  .description = N_ ("A header of region names, then rows of a hart id and start, end pairs."),
  .unit = SL_UNIT_NS,
  .starts_table = starts_table,
  .convert = convert,
};
