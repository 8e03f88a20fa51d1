#include "model/sl-calendar.h"

#include "base/sl-decimal.h"

#define JULIAN_1970 719163
#define N_MONTHS 12

static const char *const ids[] = { NULL, "clock", "dates", "utc" };

const char *
sl_calendar_get_id (SlCalendar calendar)
{
  return ids[calendar];
}

SlCalendar
sl_calendar_for_id (const char *id)
{
  for (SlCalendar calendar = SL_CALENDAR_CLOCK; calendar < G_N_ELEMENTS (ids); calendar++)
    if (g_str_equal (id, ids[calendar]))
      return calendar;
  return SL_CALENDAR_NONE;
}

gboolean
sl_calendar_count_days (guint year, guint month, guint day, gint64 *days)
{
  /* Neighbouring rows mostly share their month. */
  static _Thread_local struct
  {
    guint year;
    guint month;
    guint n_days;
    gint64 first_day;
  } known;

  if (year != known.year || month != known.month || known.n_days == 0)
    {
      GDate date;

      if (year > G_MAXUINT16 || !g_date_valid_dmy (1, (GDateMonth) month, (GDateYear) year))
        return FALSE;
      g_date_clear (&date, 1);
      g_date_set_dmy (&date, 1, (GDateMonth) month, (GDateYear) year);
      known.year = year;
      known.month = month;
      known.n_days = g_date_get_days_in_month ((GDateMonth) month, (GDateYear) year);
      known.first_day = (gint64) g_date_get_julian (&date) - JULIAN_1970;
    }
  *days = known.first_day + day - 1;
  return day >= 1 && day <= known.n_days;
}

SlTimeSum
sl_calendar_get_month_start (gint64 month)
{
  gint64 days = 0;

  sl_calendar_count_days ((guint) (month / N_MONTHS), (guint) (month % N_MONTHS) + 1, 1, &days);
  return (SlTimeSum) days * SL_DAY;
}

static GDateTime *
make_date_time (gint64 nanoseconds)
{
  return g_date_time_new_from_unix_utc (nanoseconds / SL_SECOND - (nanoseconds % SL_SECOND < 0));
}

gint64
sl_calendar_find_month (gint64 nanoseconds)
{
  g_autoptr (GDateTime) moment = make_date_time (nanoseconds);

  return (gint64) g_date_time_get_year (moment) * N_MONTHS + g_date_time_get_month (moment) - 1;
}

char *
sl_calendar_format_with (gint64 nanoseconds, const char *format)
{
  g_autoptr (GDateTime) moment = make_date_time (nanoseconds);
  char *text = g_date_time_format (moment, format);

  return text != NULL ? text : g_date_time_format (moment, "%F");
}

char *
sl_calendar_format (SlCalendar calendar, gint64 nanoseconds)
{
  gboolean has_date = calendar != SL_CALENDAR_CLOCK;
  g_autofree char *date = has_date ? sl_calendar_format_with (nanoseconds, "%F") : NULL;
  GString *text = g_string_new (has_date ? date : nanoseconds < 0 ? "-" : "");
  gint64 clock =
      has_date ? (nanoseconds % SL_DAY + SL_DAY) % SL_DAY : ABS (MAX (nanoseconds, -G_MAXINT64));
  gint64 seconds = clock % (60 * SL_SECOND);
  gint64 minutes = clock / (60 * SL_SECOND);

  if (clock > 0 || !has_date)
    g_string_append_printf (text, "%s%02d:%02d", has_date ? " " : "", (int) (minutes / 60),
                            (int) (minutes % 60));
  if (seconds > 0)
    sl_decimal_write (g_string_append (text, seconds < 10 * SL_SECOND ? ":0" : ":"), seconds,
                      sl_unit_get_scale (SL_UNIT_S));
  return g_string_free (text, FALSE);
}
