#include <glib/gi18n.h>

#include "readers/tables/sl-cells.h"
#include "readers/tables/sl-time-columns.h"

/* Reads the times of one row of a mapped table. */

/* An end by the clock that is earlier than its start is on the next day, unless that is too long.
 */
#define LONGEST_NIGHT (SL_DAY * 2 / 3)

static SlWrittenTime
read_cell (const SlTimeColumns *self, const SlTimeColumn *column, SlSlice cell)
{
  SlWritingStyle style = self->style;

  style.counts_minutes = column->unit == SL_UNIT_MIN;
  return sl_written_time_read (cell, style);
}

static gboolean
skip_cell (SlConversion *conversion, const SlRow *row, guint column, const char *message)
{
  return sl_cells_skip (conversion, row, column,
                        sl_row_has (row, column) ? message
                                                 : _ ("skipped an entry whose time is missing"));
}

static gboolean
accept_date (SlTimeColumns *self,
             SlConversion *conversion,
             const SlRow *row,
             const SlTimeColumn *column,
             SlWrittenTime date,
             gint64 *ticks)
{
  SlWrittenTime clock = { .kind = SL_WRITTEN_CLOCK };

  if (date.kind != SL_WRITTEN_DATE)
    return skip_cell (
        conversion, row, column->column,
        date.shown_order != SL_DATE_ORDER_UNKNOWN && date.shown_order != self->style.order &&
                self->style.order != SL_DATE_ORDER_UNKNOWN
            ? _ ("skipped an entry whose date has its day and month in another order than the rest")
            : _ ("skipped an entry whose date is not one, or lies outside the years 1678 to 2261"));
  if (date.needs_order)
    {
      sl_conversion_ask_for_date_order (conversion, row->line, sl_row_get (row, column->column));
      return FALSE;
    }
  if (sl_row_has (row, column->clock_column))
    clock = sl_written_time_read (sl_row_get (row, column->clock_column), self->style);
  self->has_zones |= date.has_zone;
  return (clock.kind == SL_WRITTEN_CLOCK && clock.nanoseconds <= SL_DAY &&
          !__builtin_add_overflow (date.nanoseconds, clock.nanoseconds, ticks) &&
          *ticks != SL_OPEN_END) ||
         skip_cell (conversion, row, column->clock_column,
                    _ ("skipped an entry whose time of day is not one"));
}

/* A number, a clock time or a length, whichever the cell has. */
static gboolean
read_amount (const SlTimeColumns *self,
             SlConversion *conversion,
             const SlRow *row,
             const SlTimeColumn *column,
             gint64 *ticks)
{
  SlSlice cell = sl_row_get (row, column->column);
  SlWrittenTime time = { 0 };
  guint64 digits;

  if (conversion->unit != SL_UNIT_CYCLES && !sl_number_read_digits (cell, &digits) &&
      !sl_number_is_valid (cell))
    time = read_cell (self, column, cell);
  *ticks = time.nanoseconds;
  if (time.kind == SL_WRITTEN_CLOCK || time.kind == SL_WRITTEN_LENGTH)
    return TRUE;
  if (column->kind == SL_WRITTEN_NONE ||
      (column->unit != SL_UNIT_AUTO && sl_number_is_valid (cell)))
    return sl_cells_read_time_in (conversion, row, column->column, column->unit, ticks);
  return sl_slice_equal (cell, "0") ||
         skip_cell (
             conversion, row, column->column,
             _ ("skipped an entry whose time is not like 1:30:00 or 90 min, as the others are"));
}

gboolean
sl_time_columns_read_start (SlTimeColumns *self,
                            SlConversion *conversion,
                            const SlRow *row,
                            gint64 *start)
{
  const SlTimeColumn *column = &self->start;

  if (column->kind == SL_WRITTEN_NONE)
    return sl_cells_read_time_in (conversion, row, column->column, column->unit, start);
  if (column->kind != SL_WRITTEN_DATE)
    return read_amount (self, conversion, row, column, start);
  return accept_date (self, conversion, row, column,
                      read_cell (self, column, sl_row_get (row, column->column)), start);
}

static gboolean
pass_midnight (SlConversion *conversion,
               const SlRow *row,
               gint64 start,
               SlTimeSum same_day,
               gint64 *end)
{
  if (same_day < start && same_day + SL_DAY >= start && same_day + SL_DAY - start <= LONGEST_NIGHT)
    {
      sl_conversion_note (conversion, row->line, row->raw,
                          _ ("took an end that is before its start to be on the next day"));
      same_day += SL_DAY;
    }
  *end = (gint64) MIN (same_day, SL_OPEN_END - 1);
  return TRUE;
}

static gboolean
read_end (SlTimeColumns *self,
          SlConversion *conversion,
          const SlRow *row,
          gint64 start,
          gint64 *end)
{
  const SlTimeColumn *column = &self->end;
  SlWrittenTime time;

  if (!sl_time_columns_have_dates (self))
    return (column->kind == SL_WRITTEN_NONE
                ? sl_cells_read_time_in (conversion, row, column->column, column->unit, end)
                : read_amount (self, conversion, row, column, end)) &&
           (column->kind != SL_WRITTEN_CLOCK || start >= SL_DAY ||
            pass_midnight (conversion, row, start, *end, end));
  time = read_cell (self, column, sl_row_get (row, column->column));
  if (time.kind == SL_WRITTEN_CLOCK)
    return pass_midnight (conversion, row, start,
                          (SlTimeSum) start - (start % SL_DAY + SL_DAY) % SL_DAY + time.nanoseconds,
                          end);
  return accept_date (self, conversion, row, column, time, end);
}

gboolean
sl_time_columns_read_end (SlTimeColumns *self,
                          SlConversion *conversion,
                          const SlRow *row,
                          gint64 start,
                          gint64 *end)
{
  gint64 duration;

  if (self->duration.column == SL_NO_COLUMN || sl_row_has (row, self->end.column))
    return read_end (self, conversion, row, start, end) &&
           sl_cells_check_order (conversion, row, (SlRange){ start, *end });
  return read_amount (self, conversion, row, &self->duration, &duration) &&
         ((duration >= 0 && !__builtin_add_overflow (start, duration, end) &&
           *end != SL_OPEN_END) ||
          sl_cells_skip (conversion, row, SL_NO_COLUMN,
                         _ ("skipped an interval whose duration is negative or too large")));
}
