#pragma once

#include "readers/sl-conversion.h"

/* What the columns of times in a mapped table hold: numbers in some unit, dates, clock times or
 * lengths. */

#define SL_MAX_STUDIED_COLUMNS 256

typedef struct
{
  guint column;            /* SL_NO_COLUMN if it is not mapped */
  guint clock_column;      /* where a date has its time of day beside it; or SL_NO_COLUMN */
  SlWrittenKind kind;      /* of most of its cells; SL_WRITTEN_NONE for numbers */
  SlUnit unit;             /* of its numbers */
  gboolean counts_minutes; /* 12:30 is minutes and seconds */
  gboolean counts_months;
} SlTimeColumn;

typedef struct
{
  union
  {
    struct
    {
      SlTimeColumn start;
      SlTimeColumn end;
      SlTimeColumn duration;
    };
    SlTimeColumn all[3];
  };
  SlTimeColumn length;        /* a duration beside the end, where none is mapped */
  gboolean includes_last_day; /* as that length shows */
  SlRange last;               /* of the row before, in a table of clock times */
  SlWritingStyle style;
  gboolean has_zones; /* any date that was read */
} SlTimeColumns;

/* Whether most cells of @column in the head are times, and of which @kind. @header may be NULL. */
gboolean sl_table_head_holds_times (const SlTableHead *head,
                                    const SlRow *header,
                                    guint column,
                                    SlWrittenKind *kind);

SlTimeColumns sl_time_columns_study (const SlTableHead *head,
                                     const SlRow *header,
                                     const guint columns[SL_N_ROLES]);

/* The likeliest unit for the numbers whose column names none. SL_UNIT_AUTO if there are none. */
SlUnit sl_time_columns_propose_unit (const SlTimeColumns *times, const SlTableHead *head);

/* The order in which the head's dates lie closest together. SL_DATE_ORDER_UNKNOWN if they show
 * theirs, or need none. */
SlDateOrder sl_time_columns_propose_order (const SlTimeColumns *times, const SlTableHead *head);

/* Gives every column, and the conversion, its unit. FALSE after it has failed the conversion. */
gboolean sl_time_columns_settle_units (SlTimeColumns *times, SlConversion *conversion);

gboolean sl_time_columns_have_dates (const SlTimeColumns *times);
SlCalendar sl_time_columns_get_calendar (const SlTimeColumns *times);

/* As those of sl-cells.h. The second takes the end, or else the duration. */
gboolean sl_time_columns_read_start (SlTimeColumns *times,
                                     SlConversion *conversion,
                                     const SlRow *row,
                                     gint64 *start);
gboolean sl_time_columns_read_end (SlTimeColumns *times,
                                   SlConversion *conversion,
                                   const SlRow *row,
                                   gint64 start,
                                   gint64 *end);

/* Fails the conversion over the date in @cell. */
void sl_conversion_ask_for_date_order (SlConversion *conversion, guint64 line, SlSlice cell);
