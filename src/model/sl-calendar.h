#pragma once

#include "model/sl-time.h"

#define SL_SECOND G_GINT64_CONSTANT (1000000000)
#define SL_DAY (86400 * SL_SECOND)

/* What a trace's zero means to people. No time zone is ever applied. */
typedef enum
{
  SL_CALENDAR_NONE,
  SL_CALENDAR_CLOCK,     /* some midnight */
  SL_CALENDAR_DATES,     /* the start of 1970, wherever the dates were written */
  SL_CALENDAR_DATES_UTC, /* the same for dates that named their zones */
} SlCalendar;

/* For saved files; NULL for none. */
const char *sl_calendar_get_id (SlCalendar calendar);
SlCalendar sl_calendar_for_id (const char *id);

/* Since the start of 1970. FALSE if there is no such date. */
gboolean sl_calendar_count_days (guint year, guint month, guint day, gint64 *days);

/* The start of a month, counted from that of the year 0, and the reverse. */
SlTimeSum sl_calendar_get_month_start (gint64 month);
gint64 sl_calendar_find_month (gint64 nanoseconds);

/* @format is as for g_date_time_format(). */
char *sl_calendar_format_with (gint64 nanoseconds, const char *format);

/* Exactly, and no longer than that takes: "2026-03-01", "2026-03-01 10:15" or "10:15:02.25". */
char *sl_calendar_format (SlCalendar calendar, gint64 nanoseconds);
