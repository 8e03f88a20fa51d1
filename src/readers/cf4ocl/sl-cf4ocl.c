#include <glib/gi18n.h>

#include "readers/cf4ocl/sl-cf4ocl-clock.h"
#include "readers/tables/sl-cells.h"

/* Rows of queue, start, end and event name. cf4ocl escapes nothing, so either name may hold the
 * separator or its own quotes: the two adjacent integers anchor a row. */

#define N_COLUMNS 4

static inline gboolean
is_integer (const SlRow *row, guint column, SlDecimalMark mark)
{
  SlNumberResult result;
  SlNumber number;
  guint64 digits;

  if (sl_number_read_digits (sl_row_get (row, column), &digits))
    return TRUE;
  result = sl_number_read (&number, sl_row_get (row, column), mark);
  return result == SL_NUMBER_AMBIGUOUS || (result == SL_NUMBER_OK && sl_number_is_whole (&number));
}

/* The column of the start. */
static guint
find_anchor (const SlRow *row, SlDecimalMark mark)
{
  for (guint column = 1; column + 2 < row->n_cells; column++)
    if (is_integer (row, column, mark) && is_integer (row, column + 1, mark))
      return column;
  return SL_NO_COLUMN;
}

/* With a third integer and a name after it, the times could as well be one column further. */
static gboolean
is_in_doubt (const SlRow *row, guint anchor, SlDecimalMark mark)
{
  return anchor + 3 < row->width && is_integer (row, anchor + 2, mark);
}

/* A name may hold the separator, but more than four columns are another table. The separator is
 * seen to be in a name if a space follows it, or if the name is in quotes or brackets. */
static gboolean
has_four_columns (const SlRow *row, guint anchor)
{
  gboolean is_padded = sl_row_has_space_before (row, anchor);

  for (guint column = 1; column < row->width; column++)
    if (column < anchor || column > anchor + 2)
      {
        SlSlice first = row->cells[column < anchor ? 0 : anchor + 2].raw;
        g_autofree char *start = g_strndup (first.data, first.length);
        gboolean is_opened = strpbrk (start, "'`<([") != NULL && strpbrk (start, ">)]") == NULL;

        if (!is_opened && (is_padded || !sl_row_has_space_before (row, column)))
          return FALSE;
      }
  return TRUE;
}

static gboolean
is_event (const SlRow *row, gconstpointer data)
{
  const SlTableHead *head = data;
  guint anchor = find_anchor (row, head->mark);

  if (anchor == SL_NO_COLUMN || head->options->format == &sl_format_cf4ocl)
    return anchor != SL_NO_COLUMN;
  /* Rows of numbers alone, and prose with two numbers in it, are something else. */
  return !is_in_doubt (row, anchor, head->mark) && has_four_columns (row, anchor) &&
         sl_row_count_numbers (row) < sl_row_count_filled (row) &&
         (head->separator != ' ' || row->width == N_COLUMNS);
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *first = sl_table_head_get (head, 0);

  return first->n_cells >= N_COLUMNS && first->width >= N_COLUMNS - 1 &&
         sl_row_count_numbers (first) > 0 && sl_table_head_test_most (head, 0, is_event, head);
}

static gboolean
was_unquoted (const SlCell *cell)
{
  return cell->raw.length > 0 && *cell->raw.data == '"' && cell->raw.length > cell->text.length;
}

static SlSlice
strip_quotes (SlSlice text)
{
  if (text.length >= 2 && *text.data == text.data[text.length - 1] &&
      strchr ("\"'`", *text.data) != NULL)
    return (SlSlice){ text.data + 1, text.length - 2 };
  return text;
}

/* The name in the columns from @first up to @end. */
static SlSlice
join_name (const SlRow *row, guint first, guint end)
{
  const SlCell *cell = &row->cells[first];
  SlSlice last;

  if (end <= first + 1)
    return was_unquoted (cell) ? cell->text : strip_quotes (cell->text);
  last = row->cells[end - 1].raw;
  return strip_quotes (
      (SlSlice){ cell->raw.data, (gsize) (last.data + last.length - cell->raw.data) });
}

static void
convert_row (SlConversion *conversion, SlCf4oclClock *clock, const SlRow *row)
{
  SlEmitter *emitter = conversion->emitter;
  guint anchor = find_anchor (row, conversion->head->mark);
  SlEmittedInterval interval = { .offset = row->offset };

  if (anchor == SL_NO_COLUMN)
    sl_conversion_warn (conversion, row->line, row->raw,
                        _ ("skipped a row that is not a queue, two whole numbers and a name"));
  else if (sl_cells_read_time (conversion, row, anchor, &interval.start) &&
           sl_cells_read_time (conversion, row, anchor + 1, &interval.end) &&
           sl_cf4ocl_clock_check_order (clock, row, &interval) &&
           sl_cells_check_not_total (conversion, row, row->width <= anchor + 2,
                                     (SlRange){ interval.start, interval.end }))
    {
      if (is_in_doubt (row, anchor, conversion->head->mark))
        sl_conversion_note (
            conversion, row->line, row->raw,
            _ ("this row has more than two numbers; took the first two as its times"));
      interval.tid = sl_emitter_get_tid (emitter, 0, join_name (row, 0, anchor));
      interval.name = join_name (row, anchor + 2, row->width);
      sl_cf4ocl_clock_add (clock, &interval, row->line);
    }
}

static void
convert (SlConversion *conversion)
{
  SlCf4oclClock *clock = sl_cf4ocl_clock_new (conversion);
  const SlRow *row;

  sl_emitter_name_process (conversion->emitter, 0, sl_slice_of ("OpenCL"));
  while ((row = sl_conversion_next_row (conversion)) != NULL)
    convert_row (conversion, clock, row);
  sl_cf4ocl_clock_finish (clock);
}

const SlFormat sl_format_cf4ocl = {
  .id = "cf4ocl",
  .title = N_ ("cf4ocl Events"),
  .description = N_ ("Rows of queue, start, end and event name, without a header."),
  .unit = SL_UNIT_NS,
  .starts_table = starts_table,
  .separators = "\t;,| ",
  .is_headless = TRUE,
  .convert = convert,
};
