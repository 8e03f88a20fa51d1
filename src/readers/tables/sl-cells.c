#include "readers/tables/sl-cells.h"

#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"

static gboolean
read_number (SlConversion *conversion, const SlRow *row, guint column, SlNumber *number)
{
  SlSlice text = sl_row_get (row, column);
  SlNumberResult result = sl_number_read (number, text, conversion->head->mark);

  if (result == SL_NUMBER_AMBIGUOUS)
    sl_conversion_fail (conversion, SL_ERROR_AMBIGUOUS, row->line,
                        _ ("“%.*s” may have a decimal mark or grouped digits\nSay which with "
                           "--decimal-mark point or --decimal-mark comma"),
                        (int) text.length, text.data);
  return result == SL_NUMBER_OK;
}

gboolean
sl_cells_skip (SlConversion *conversion, const SlRow *row, guint column, const char *message)
{
  return sl_conversion_warn (conversion, row->line,
                             sl_row_has (row, column) ? sl_row_get (row, column) : row->raw,
                             message);
}

static gboolean
read_any_time (SlConversion *conversion, const SlRow *row, guint column, SlUnit unit, gint64 *ticks)
{
  SlNumber number;

  if (!sl_row_has (row, column))
    return sl_cells_skip (conversion, row, column, _ ("skipped an entry whose time is missing"));
  if (!read_number (conversion, row, column, &number))
    return sl_cells_skip (conversion, row, column,
                          _ ("skipped an entry whose time is not a number"));
  if ((unit > SL_UNIT_CYCLES
           ? sl_decimal_parse_times (number.text, number.length, sl_unit_get_size (unit), ticks)
           : sl_decimal_parse (number.text, number.length, (int) sl_unit_get_scale (unit),
                               ticks)) != SL_DECIMAL_OK ||
      *ticks == SL_OPEN_END)
    return sl_cells_skip (
        conversion, row, column,
        _ ("skipped an entry whose time is too large; its clock wrapped, or the unit is wrong"));
  if (sl_number_looks_rounded (&number))
    sl_conversion_note (
        conversion, row->line, sl_row_get (row, column),
        _ ("this time has lost its last digits, as happens in a spreadsheet; use the original "
           "file"));
  return TRUE;
}

gboolean
sl_cells_read_time_in (SlConversion *conversion,
                       const SlRow *row,
                       guint column,
                       SlUnit unit,
                       gint64 *ticks)
{
  guint64 digits;

  return (sl_number_read_digits (sl_row_get (row, column), &digits) &&
          !__builtin_mul_overflow (digits, sl_unit_get_size (unit), ticks)) ||
         read_any_time (conversion, row, column, unit, ticks);
}

gboolean
sl_cells_read_time (SlConversion *conversion, const SlRow *row, guint column, gint64 *ticks)
{
  return sl_cells_read_time_in (conversion, row, column, conversion->unit, ticks);
}

gboolean
sl_cells_check_order (SlConversion *conversion, const SlRow *row, SlRange times)
{
  if (times.start > times.end)
    return sl_cells_skip (conversion, row, SL_NO_COLUMN,
                          _ ("skipped an interval that ends before it starts"));
  return (SlTimeSum) times.end - times.start <= G_MAXINT64 ||
         sl_cells_skip (conversion, row, SL_NO_COLUMN,
                        _ ("skipped an interval whose duration is negative or too large"));
}

gboolean
sl_cells_read_span (SlConversion *conversion,
                    const SlRow *row,
                    guint start_column,
                    guint end_column,
                    SlEmittedInterval *interval)
{
  return sl_cells_read_time (conversion, row, start_column, &interval->start) &&
         sl_cells_read_time (conversion, row, end_column, &interval->end) &&
         sl_cells_check_order (conversion, row, (SlRange){ interval->start, interval->end });
}

gboolean
sl_cells_read_value (SlConversion *conversion, const SlRow *row, guint column, SlNumber *value)
{
  SlSlice text = sl_row_get (row, column);

  if (read_number (conversion, row, column, value))
    sl_number_make_json (value);
  else if (text.length == 3 && g_ascii_strncasecmp (text.data, "nan", 3) == 0)
    value->length = g_strlcpy (value->text, "null", sizeof value->text);
  else
    return sl_cells_skip (conversion, row, column,
                          _ ("skipped a sample whose value is not a number"));
  return TRUE;
}

gboolean
sl_cells_read_hart (SlConversion *conversion, const SlRow *row, guint column, SlEmittedId *hart)
{
  SlNumber number;
  gint64 id;

  if (!read_number (conversion, row, column, &number) || !sl_number_is_whole (&number) ||
      sl_decimal_parse (number.text, number.length, 0, &id) != SL_DECIMAL_OK)
    return sl_cells_skip (conversion, row, SL_NO_COLUMN,
                          _ ("skipped a row whose hart id is not a whole number"));
  *hart = id;
  return TRUE;
}

void
sl_cells_add_region (SlConversion *conversion, const SlEmittedInterval *region)
{
  SlEmitter *emitter = conversion->emitter;

  sl_emitter_name_lane (emitter, region->tid, "hart_");
  sl_emitter_add_interval (emitter, region);
}

gboolean
sl_cells_is_hart (const SlRow *row, guint column)
{
  SlNumber number;

  return sl_number_read (&number, sl_row_get (row, column), SL_MARK_POINT) == SL_NUMBER_OK &&
         sl_number_is_whole (&number) && *number.text != '-';
}

gboolean
sl_cells_check_width (SlConversion *conversion, const SlRow *row, const SlRow *header)
{
  return row->width <= header->n_cells ||
         sl_cells_skip (conversion, row, SL_NO_COLUMN,
                        _ ("skipped a row with more cells than the header; "
                           "a separator in a name or number needs quotes"));
}

static gboolean
is_called_total (const SlRow *row)
{
  static const char *const words[] = { "total",  "totals", "grandtotal", "sum", "summe",
                                       "gesamt", "合计",   "总计",       NULL };
  g_autofree char *first = sl_column_name_fold (sl_row_get (row, 0));

  /* A program's own "sum" or "total" is an event. */
  return g_strv_contains (words, first) && !g_ascii_islower (*sl_row_get (row, 0).data);
}

gboolean
sl_cells_check_not_total (SlConversion *conversion,
                          const SlRow *row,
                          gboolean lacks_name,
                          SlRange times)
{
  if (conversion->n_summed >= 2 && (times.start != 0 || times.end != 0) &&
      times.start == conversion->start_sum && times.end == conversion->end_sum &&
      (lacks_name || is_called_total (row)))
    {
      sl_conversion_note (conversion, row->line, row->raw, _ ("skipped a row of totals"));
      return FALSE;
    }
  conversion->n_summed++;
  conversion->start_sum += times.start;
  conversion->end_sum += times.end;
  return TRUE;
}

void
sl_cells_give_argument (SlLookup *lookup, SlDecimalMark mark, SlSlice key, SlSlice cell)
{
  SlNumber number;

  if (sl_number_read (&number, cell, mark) == SL_NUMBER_OK &&
      sl_json_is_number (number.text, number.length))
    sl_lookup_give (lookup, key, SL_ARGUMENT_LITERAL, sl_slice_of (number.text));
  else if (cell.length > 0)
    sl_lookup_give (lookup, key, SL_ARGUMENT_TEXT, cell);
}

void
sl_cells_give_value (SlLookup *lookup, SlDecimalMark mark, SlSlice cell)
{
  SlNumber number;
  gboolean is_gap = sl_number_read (&number, cell, mark) != SL_NUMBER_OK;

  if (!is_gap)
    sl_number_make_json (&number);
  sl_lookup_give (lookup, sl_slice_of (SL_EMITTED_SERIES), SL_ARGUMENT_LITERAL,
                  sl_slice_of (is_gap ? "null" : number.text));
}
