#pragma once

#include "base/sl-json.h"
#include "model/sl-time.h"

/* Dates, clock times and lengths as people and spreadsheets write them. Neither the locale nor the
 * time zone of this machine has any say. */

/* Of a date such as 03/01/2026. */
typedef enum
{
  SL_DATE_ORDER_UNKNOWN,
  SL_DATE_ORDER_DMY,
  SL_DATE_ORDER_MDY,
} SlDateOrder;

typedef enum
{
  SL_WRITTEN_NONE,
  SL_WRITTEN_DATE,   /* in nanoseconds since 1970 */
  SL_WRITTEN_CLOCK,  /* such as 10:15, since midnight or as a length */
  SL_WRITTEN_LENGTH, /* such as "2 d 3 h" */
} SlWrittenKind;

typedef struct
{
  SlDateOrder order;
  char decimal_mark;       /* 0 if it is unknown */
  gboolean counts_minutes; /* 12:30 is minutes and seconds */
} SlWritingStyle;

typedef struct
{
  gint64 nanoseconds;
  SlWrittenKind kind;
  SlDateOrder shown_order; /* the only one in which it is a date, even if the style has the other */
  gboolean needs_order;    /* the style has none, so the day was taken to come first */
  gboolean has_clock;
  gboolean has_zone;
} SlWrittenTime;

SlWrittenTime sl_written_time_read (SlSlice text, SlWritingStyle style);

/* "dmy" or "mdy"; NULL for neither. */
const char *sl_date_order_get_id (SlDateOrder order);
gboolean sl_date_order_parse (const char *text, SlDateOrder *order);
