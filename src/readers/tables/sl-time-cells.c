#include <glib/gi18n.h>

#include "readers/tables/sl-cells.h"
#include "readers/tables/sl-time-columns.h"

/* Reads the times of one row of a mapped table. */

/* An end by the clock that is earlier than its start is on the next day, unless that is too long.
 */
#define LONGEST_NIGHT (SL_DAY * 2 / 3)
#define LONGEST_PAUSE (SL_DAY / 12)

static SlWrittenTime
read_cell (const SlTimeColumns *self, const SlTimeColumn *column, SlSlice cell)
{
  SlWritingStyle style = self->style;

  style.counts_minutes = column->counts_minutes;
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
            : _ ("skipped an entry whose date cannot be read; write it like 2026-03-01 10:15, with "
                 "any zone like +01:00"));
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

/* Rows that go on from one that passed midnight are on the next day too. */
static gboolean
follow_night (const SlTimeColumns *self, gint64 *start)
{
  if (self->start.kind == SL_WRITTEN_CLOCK && self->last.start < 2 * SL_DAY &&
      self->last.end >= SL_DAY && *start >= 0 && *start < SL_DAY &&
      *start + SL_DAY >= self->last.start && *start + SL_DAY - LONGEST_PAUSE <= self->last.end)
    *start += SL_DAY;
  return TRUE;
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
    return read_amount (self, conversion, row, column, start) && follow_night (self, start);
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
is_milestone (const SlTimeColumns *self, const SlRow *row)
{
  SlSlice cell = sl_row_get (row, self->length.column);
  SlWrittenTime length = read_cell (self, &self->length, cell);

  return sl_slice_equal (cell, "0") ||
         (length.kind == SL_WRITTEN_LENGTH && length.nanoseconds == 0);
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
           (column->kind != SL_WRITTEN_CLOCK ||
            pass_midnight (conversion, row, start,
                           (SlTimeSum) *end + (start >= SL_DAY && *end < SL_DAY ? SL_DAY : 0),
                           end));
  time = read_cell (self, column, sl_row_get (row, column->column));
  if (time.kind == SL_WRITTEN_CLOCK)
    return pass_midnight (conversion, row, start,
                          (SlTimeSum) start - (start % SL_DAY + SL_DAY) % SL_DAY + time.nanoseconds,
                          end);
  if (!accept_date (self, conversion, row, column, time, end))
    return FALSE;
  if (self->includes_last_day && *end >= start && *end < SL_OPEN_END - SL_DAY &&
      !is_milestone (self, row))
    *end += SL_DAY;
  return TRUE;
}

/* The duration to use in place of the row's end, or NULL. */
static const SlTimeColumn *
choose_duration (const SlTimeColumns *self, const SlRow *row)
{
  SlSlice end = sl_row_get (row, self->end.column);
  gboolean lacks_end =
      end.length == 0 || (g_ascii_isalpha (*end.data) && self->end.kind != SL_WRITTEN_NONE &&
                          read_cell (self, &self->end, end).kind == SL_WRITTEN_NONE);

  if (!lacks_end)
    return NULL;
  if (self->duration.column != SL_NO_COLUMN)
    return &self->duration;
  return sl_row_has (row, self->length.column) &&
                 (self->length.kind != SL_WRITTEN_NONE ||
                  (self->length.unit != SL_UNIT_AUTO &&
                   (self->length.unit == SL_UNIT_CYCLES) == (self->start.unit == SL_UNIT_CYCLES)))
             ? &self->length
             : NULL;
}

gboolean
sl_time_columns_read_end (SlTimeColumns *self,
                          SlConversion *conversion,
                          const SlRow *row,
                          gint64 start,
                          gint64 *end)
{
  const SlTimeColumn *column = choose_duration (self, row);
  gint64 duration;

  if (column == NULL)
    {
      if (!read_end (self, conversion, row, start, end) ||
          !sl_cells_check_order (conversion, row, (SlRange){ start, *end }))
        return FALSE;
    }
  else if (!read_amount (self, conversion, row, column, &duration))
    return FALSE;
  else if (duration < 0 || __builtin_add_overflow (start, duration, end) || *end == SL_OPEN_END)
    return sl_cells_skip (conversion, row, SL_NO_COLUMN,
                          _ ("skipped an interval whose duration is negative or too large"));
  self->last = (SlRange){ start, *end };
  return TRUE;
}
