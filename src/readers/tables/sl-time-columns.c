#include "readers/tables/sl-time-columns.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "readers/tables/sl-column-names.h"

/* Spreadsheets count the days since 1900. */
#define FIRST_SERIAL_DAY 36526
#define LAST_SERIAL_DAY 54789

/* Seconds since 1970, in the years around ours. */
#define FIRST_EPOCH_SECOND 9e8
#define LAST_EPOCH_SECOND 3e9

gboolean
sl_table_head_holds_times (const SlTableHead *head,
                           const SlRow *header,
                           guint column,
                           SlWrittenKind *kind)
{
  guint counts[SL_WRITTEN_LENGTH + 1] = { 0 };
  guint n_filled = 0;

  *kind = SL_WRITTEN_NONE;
  for (guint i = header != NULL; i < head->rows->len; i++)
    {
      SlSlice cell = sl_row_get (sl_table_head_get (head, i), column);
      gboolean is_number = sl_number_is_valid (cell);
      SlWrittenKind own =
          is_number ? SL_WRITTEN_NONE
                    : sl_written_time_read (cell, (SlWritingStyle){ .decimal_mark = '.' }).kind;

      n_filled += cell.length > 0;
      counts[own] += is_number || own != SL_WRITTEN_NONE;
      *kind = counts[own] > counts[*kind] ? own : *kind;
    }
  return counts[*kind] > 0 && 4 * counts[*kind] >= n_filled;
}

static guint
find_companion (const SlTableHead *head,
                const SlRow *header,
                const guint *columns,
                SlRole role,
                SlWrittenKind wanted)
{
  guint found = SL_NO_COLUMN;
  SlWrittenKind kind;

  for (guint column = 0; header != NULL && column < MIN (header->width, SL_MAX_STUDIED_COLUMNS);
       column++)
    {
      SlSlice name = sl_row_get (header, column);
      gboolean is_day = sl_column_name_is_day (name);

      if (column != columns[SL_ROLE_START] && column != columns[SL_ROLE_END] &&
          column != columns[SL_ROLE_DURATION] &&
          (is_day ? found == SL_NO_COLUMN && role == SL_ROLE_START
                  : sl_column_name_suits (name, role)) &&
          sl_table_head_holds_times (head, header, column, &kind) && kind == wanted)
        found = column;
    }
  return found;
}

static gboolean
has_clocks (const SlTableHead *head, guint column)
{
  for (guint i = 0; i < head->rows->len; i++)
    {
      SlWrittenTime time = sl_written_time_read (sl_row_get (sl_table_head_get (head, i), column),
                                                 (SlWritingStyle){ 0 });

      if (time.kind == SL_WRITTEN_DATE && time.has_clock && time.nanoseconds % SL_DAY != 0)
        return TRUE;
    }
  return FALSE;
}

/* ps and squeue write 1:05:30, and 05:30 below an hour. */
static gboolean
has_three_parts (const SlTableHead *head, guint column)
{
  for (guint i = 0; i < head->rows->len; i++)
    {
      SlSlice cell = sl_row_get (sl_table_head_get (head, i), column);

      if (memchr (cell.data, ':', cell.length) != memrchr (cell.data, ':', cell.length) &&
          g_ascii_isdigit (*cell.data))
        return TRUE;
    }
  return FALSE;
}

/* Calendars and time sheets have the day in one column and the time of day in another. */
static SlTimeColumn
study_column (const SlTableHead *head, const SlRow *header, const guint *columns, SlRole role)
{
  SlTimeColumn self = { columns[role], .clock_column = SL_NO_COLUMN };
  guint day;

  if (self.column == SL_NO_COLUMN)
    return self;
  sl_table_head_holds_times (head, header, self.column, &self.kind);
  self.unit =
      header != NULL ? sl_column_name_get_unit (sl_row_get (header, self.column)) : SL_UNIT_AUTO;
  self.counts_months =
      header != NULL && sl_column_name_counts_months (sl_row_get (header, self.column));
  self.counts_minutes = self.unit == SL_UNIT_MIN || self.unit == SL_UNIT_S ||
                        (role == SL_ROLE_DURATION && self.unit == SL_UNIT_AUTO &&
                         has_three_parts (head, self.column));
  if (role == SL_ROLE_DURATION)
    return self;
  if (self.kind == SL_WRITTEN_DATE && !has_clocks (head, self.column))
    self.clock_column = find_companion (head, header, columns, role, SL_WRITTEN_CLOCK);
  else if (self.kind == SL_WRITTEN_CLOCK &&
           (day = find_companion (head, header, columns, role, SL_WRITTEN_DATE)) != SL_NO_COLUMN &&
           !has_clocks (head, day))
    self = (SlTimeColumn){ day, self.column, .kind = SL_WRITTEN_DATE };
  return self;
}

static SlTimeColumn
find_length (const SlTableHead *head, const SlRow *header, const guint *mapped)
{
  guint columns[SL_N_ROLES] = { [SL_ROLE_DURATION] = SL_NO_COLUMN };

  for (guint i = header != NULL ? MIN (header->width, SL_MAX_STUDIED_COLUMNS) : 0; i-- > 0;)
    if (mapped[SL_ROLE_DURATION] == SL_NO_COLUMN && mapped[SL_ROLE_END] != SL_NO_COLUMN &&
        i != mapped[SL_ROLE_START] && i != mapped[SL_ROLE_END] &&
        sl_column_name_suits (sl_row_get (header, i), SL_ROLE_DURATION))
      columns[SL_ROLE_DURATION] = i;
  return study_column (head, header, columns, SL_ROLE_DURATION);
}

/* A number counts days, unless its column says otherwise. -1 if the row has none. */
static gint64
measure_length (const SlTimeColumn *column, const SlRow *row)
{
  SlSlice cell = sl_row_get (row, column->column);
  SlWrittenTime time = sl_written_time_read (cell, (SlWritingStyle){ 0 });
  guint64 days;

  if (time.kind == SL_WRITTEN_LENGTH)
    return time.nanoseconds;
  return (column->unit == SL_UNIT_AUTO || column->unit == SL_UNIT_D) &&
                 sl_number_read_digits (cell, &days) && days < G_MAXINT64 / SL_DAY
             ? (gint64) days * SL_DAY
             : -1;
}

/* Planners write Monday to Friday as 5 days. Working days are never more than that. */
static gboolean
includes_last_day (const SlTimeColumns *self, const SlTableHead *head)
{
  SlWritingStyle style = self->style;
  gboolean is_shown = FALSE;

  if (self->length.column == SL_NO_COLUMN || self->end.kind != SL_WRITTEN_DATE ||
      self->end.clock_column != SL_NO_COLUMN || has_clocks (head, self->end.column))
    return FALSE;
  for (guint i = 0; i < head->rows->len && style.order == SL_DATE_ORDER_UNKNOWN; i++)
    style.order = MAX (
        sl_written_time_read (sl_row_get (sl_table_head_get (head, i), self->start.column), style)
            .shown_order,
        sl_written_time_read (sl_row_get (sl_table_head_get (head, i), self->end.column), style)
            .shown_order);
  for (guint i = 0; i < head->rows->len; i++)
    {
      const SlRow *row = sl_table_head_get (head, i);
      SlWrittenTime start = sl_written_time_read (sl_row_get (row, self->start.column), style);
      SlWrittenTime end = sl_written_time_read (sl_row_get (row, self->end.column), style);
      SlTimeSum excess =
          measure_length (&self->length, row) - ((SlTimeSum) end.nanoseconds - start.nanoseconds);

      if (start.kind != SL_WRITTEN_DATE || end.kind != SL_WRITTEN_DATE ||
          end.nanoseconds < start.nanoseconds)
        continue;
      if (excess > SL_DAY)
        return FALSE;
      is_shown |= excess == SL_DAY;
    }
  return is_shown;
}

SlTimeColumns
sl_time_columns_study (const SlTableHead *head,
                       const SlRow *header,
                       const guint columns[SL_N_ROLES])
{
  SlTimeColumns self = { .start = study_column (head, header, columns, SL_ROLE_START),
                         .end = study_column (head, header, columns, SL_ROLE_END),
                         .duration = study_column (head, header, columns, SL_ROLE_DURATION),
                         .length = find_length (head, header, columns),
                         .style = { .order = head->options->date_order } };

  if (head->mark == SL_MARK_POINT || head->mark == SL_MARK_COMMA)
    self.style.decimal_mark = head->mark == SL_MARK_POINT ? '.' : ',';

  /* An end is on the clock of its start. */
  if (self.end.unit == SL_UNIT_AUTO)
    self.end.unit = self.start.unit;
  else if (self.start.unit == SL_UNIT_AUTO)
    self.start.unit = self.end.unit;
  self.includes_last_day = includes_last_day (&self, head);
  return self;
}

static gboolean
holds_numbers (const SlTimeColumn *column)
{
  return column->column != SL_NO_COLUMN && column->kind == SL_WRITTEN_NONE;
}

static gboolean
lacks_unit (const SlTimeColumns *self)
{
  for (const SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all);
       column++)
    if (holds_numbers (column) && column->unit == SL_UNIT_AUTO)
      return TRUE;
  return FALSE;
}

static SlUnit
guess_by_size (const SlTableHead *head, guint column)
{
  SlNumber number;

  for (guint i = 0; i < head->rows->len; i++)
    if (sl_number_read (&number, sl_row_get (sl_table_head_get (head, i), column),
                        head->mark == SL_MARK_COMMA ? SL_MARK_COMMA : SL_MARK_POINT) ==
        SL_NUMBER_OK)
      {
        double value = g_ascii_strtod (number.text, NULL);

        for (SlUnit unit = SL_UNIT_NS; unit <= SL_UNIT_S; unit++)
          {
            double seconds = value * (double) sl_unit_get_size (unit) / SL_SECOND;

            if (seconds >= FIRST_EPOCH_SECOND && seconds <= LAST_EPOCH_SECOND)
              return unit;
          }
        return value >= FIRST_SERIAL_DAY && value <= LAST_SERIAL_DAY ? SL_UNIT_D : SL_UNIT_AUTO;
      }
  return SL_UNIT_AUTO;
}

static gboolean
counts_months (const SlTimeColumns *self)
{
  for (const SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all);
       column++)
    if (holds_numbers (column) && column->counts_months)
      return TRUE;
  return FALSE;
}

SlUnit
sl_time_columns_propose_unit (const SlTimeColumns *self, const SlTableHead *head)
{
  SlUnit by_size = holds_numbers (&self->start) && self->start.unit == SL_UNIT_AUTO
                       ? guess_by_size (head, self->start.column)
                       : SL_UNIT_AUTO;

  if (!lacks_unit (self) || counts_months (self))
    return SL_UNIT_AUTO;
  if (by_size != SL_UNIT_AUTO)
    return by_size;
  if (self->start.kind == SL_WRITTEN_DATE && self->start.clock_column == SL_NO_COLUMN &&
      !has_clocks (head, self->start.column))
    return SL_UNIT_D;
  if (self->start.kind != SL_WRITTEN_NONE)
    return SL_UNIT_S;
  for (const SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all);
       column++)
    if (holds_numbers (column) && column->unit != SL_UNIT_AUTO)
      return column->unit;
  return SL_UNIT_US;
}

SlDateOrder
sl_time_columns_propose_order (const SlTimeColumns *self, const SlTableHead *head)
{
  SlRange extents[] = {
    [SL_DATE_ORDER_DMY] = SL_RANGE_EMPTY, [SL_DATE_ORDER_MDY] = SL_RANGE_EMPTY
  };
  gboolean is_needed = FALSE;

  for (guint i = 0; i < head->rows->len && sl_time_columns_have_dates (self); i++)
    for (const SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all);
         column++)
      {
        SlSlice cell = sl_row_get (sl_table_head_get (head, i), column->column);
        SlWrittenTime time = sl_written_time_read (cell, (SlWritingStyle){ 0 });

        if (time.shown_order != SL_DATE_ORDER_UNKNOWN)
          return SL_DATE_ORDER_UNKNOWN;
        is_needed |= time.needs_order;
        for (SlDateOrder order = SL_DATE_ORDER_DMY;
             time.kind == SL_WRITTEN_DATE && order <= SL_DATE_ORDER_MDY; order++)
          {
            gint64 moment =
                sl_written_time_read (cell, (SlWritingStyle){ .order = order }).nanoseconds;

            sl_range_include (&extents[order], moment, moment);
          }
      }
  if (!is_needed)
    return SL_DATE_ORDER_UNKNOWN;
  return (SlTimeSum) extents[SL_DATE_ORDER_MDY].end - extents[SL_DATE_ORDER_MDY].start <
                 (SlTimeSum) extents[SL_DATE_ORDER_DMY].end - extents[SL_DATE_ORDER_DMY].start
             ? SL_DATE_ORDER_MDY
             : SL_DATE_ORDER_DMY;
}

void
sl_conversion_ask_for_date_order (SlConversion *conversion, guint64 line, SlSlice cell)
{
  sl_conversion_fail (conversion, SL_ERROR_AMBIGUOUS, line,
                      _ ("“%.*s” may have its day or its month first\nSay which with --date-order "
                         "dmy or --date-order mdy"),
                      (int) cell.length, cell.data);
}

/* The one unit that all columns of numbers name, if they do. */
static SlUnit
find_common_unit (const SlTimeColumns *self)
{
  SlUnit common = SL_UNIT_AUTO;

  for (const SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all);
       column++)
    if (holds_numbers (column))
      {
        if (column->unit == SL_UNIT_AUTO || (common != SL_UNIT_AUTO && column->unit != common))
          return SL_UNIT_AUTO;
        common = column->unit;
      }
  return common;
}

gboolean
sl_time_columns_settle_units (SlTimeColumns *self, SlConversion *conversion)
{
  SlUnit common = find_common_unit (self);
  gboolean overrules =
      conversion->is_unit_chosen && common != SL_UNIT_AUTO && common != conversion->unit;
  gboolean mixes_cycles = FALSE;

  if (counts_months (self) && !conversion->is_unit_chosen)
    sl_conversion_fail (conversion, SL_ERROR_AMBIGUOUS, 0,
                        _ ("it counts months or years, which have no one length. Give its ends as "
                           "dates, or count days"));
  if (self->includes_last_day)
    sl_conversion_note (conversion, sl_table_head_get (conversion->head, 0)->line,
                        sl_table_head_get (conversion->head, 0)->raw,
                        _ ("took each task to include its last day, as the durations show"));
  if (overrules)
    sl_conversion_note (conversion, sl_table_head_get (conversion->head, 0)->line,
                        sl_table_head_get (conversion->head, 0)->raw,
                        _ ("used the unit that was given, though the header names another"));
  if (!conversion->is_unit_chosen && !lacks_unit (self))
    conversion->unit = holds_numbers (&self->start) ? self->start.unit : SL_UNIT_S;
  for (SlTimeColumn *column = self->all; column < self->all + G_N_ELEMENTS (self->all); column++)
    {
      if (holds_numbers (column) && (column->unit == SL_UNIT_AUTO || overrules))
        column->unit = conversion->unit;
      mixes_cycles |= column->column != SL_NO_COLUMN &&
                      (holds_numbers (column) && column->unit == SL_UNIT_CYCLES) !=
                          (conversion->unit == SL_UNIT_CYCLES);
    }
  if (mixes_cycles)
    sl_conversion_fail (
        conversion, SL_ERROR_INVALID, 0,
        _ ("cycles cannot stand beside the dates or the units of time in this table"));
  else if (self->end.column != SL_NO_COLUMN && self->end.kind == SL_WRITTEN_DATE &&
           self->start.kind != SL_WRITTEN_DATE)
    sl_conversion_fail (
        conversion, SL_ERROR_AMBIGUOUS, 0,
        _ ("its ends are dates, but its starts are not\nChoose other columns with --columns"));
  return conversion->error == NULL;
}

gboolean
sl_time_columns_have_dates (const SlTimeColumns *self)
{
  return self->start.kind == SL_WRITTEN_DATE;
}

SlCalendar
sl_time_columns_get_calendar (const SlTimeColumns *self)
{
  if (self->start.kind == SL_WRITTEN_DATE)
    return self->has_zones ? SL_CALENDAR_DATES_UTC : SL_CALENDAR_DATES;
  return self->start.kind == SL_WRITTEN_CLOCK ? SL_CALENDAR_CLOCK : SL_CALENDAR_NONE;
}
