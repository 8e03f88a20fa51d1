#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "readers/sl-conversion.h"
#include "readers/tables/sl-column-names.h"

/* A layout says which numbered region of each hart gets which name. Its first cells are Python,
 * which is never evaluated. */

#define MAX_REGION_INDEX 999

/* -1 if it is none. */
static gint64
read_region_index (SlSlice text)
{
  SlNumber number;
  gint64 index;

  if (sl_number_read (&number, text, SL_MARK_POINT) == SL_NUMBER_OK &&
      sl_number_is_whole (&number) &&
      sl_decimal_parse (number.text, number.length, 0, &index) == SL_DECIMAL_OK &&
      index <= MAX_REGION_INDEX)
    return index;
  return -1;
}

/* A hart runs its regions in order. */
static gboolean
is_layout_row (const SlRow *row, gconstpointer header)
{
  gint64 last = -1;

  for (guint column = 1; column < row->width; column++)
    if (sl_row_has (row, column))
      {
        gint64 index = read_region_index (sl_row_get (row, column));

        if (index <= last)
          return FALSE;
        last = index;
      }
  return (last >= 0 || read_region_index (sl_row_get (row, 0)) >= 0) && sl_row_has (row, 0) &&
         row->width <= ((const SlRow *) header)->width;
}

/* A table with an index column has neither Python nor regions that a hart skips. */
static gboolean
differs_from_indexed_table (const SlTableHead *head)
{
  for (guint i = 1; i < head->rows->len; i++)
    {
      const SlRow *row = sl_table_head_get (head, i);
      g_autofree char *harts = sl_row_dup (row, 0);

      if (strpbrk (harts, "([") != NULL ||
          sl_row_count_filled (row) < sl_table_head_get (head, 0)->width)
        return TRUE;
    }
  return FALSE;
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *header = sl_table_head_get (head, 0);

  return !sl_row_has (header, 0) && sl_row_count_filled (header) == header->width - 1 &&
         sl_row_count_numbers (header) == 0 && sl_column_names_rate (header, head->options) == 0 &&
         sl_table_head_test_most (head, 1, is_layout_row, header) &&
         differs_from_indexed_table (head);
}

static void
convert (SlConversion *conversion)
{
  sl_conversion_fail (
      conversion, SL_ERROR_INVALID, 0,
      _ ("this is a Snitch layout: it holds region numbers, not times. Open the table that was "
         "made from it, or the perf CSV. If it does hold times, map them with --columns"));
}

const SlFormat sl_format_snitch_layout = {
  .id = "snitch-layout",
  .title = N_ ("Snitch Layout"),
  .description = N_ ("A column of region numbers for each name, and no times."),
  .is_refused = TRUE,
  .starts_table = starts_table,
  .convert = convert,
};
