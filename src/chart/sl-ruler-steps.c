#include "chart/sl-ruler-steps.h"

#include <glib/gi18n.h>

#define MILLISECOND (SL_SECOND / 1000)
#define MINUTE (60 * SL_SECOND)
#define HOUR (60 * MINUTE)
#define WEEK (7 * SL_DAY)
#define MONTH (30 * SL_DAY)
#define FIRST_MONDAY (4 * SL_DAY)
#define N_MONTHS 12

gint64
sl_ruler_find_clock_step (double least)
{
  static const gint64 steps[] = { 2 * SL_SECOND,  5 * SL_SECOND, 10 * SL_SECOND, 20 * SL_SECOND,
                                  30 * SL_SECOND, MINUTE,        2 * MINUTE,     5 * MINUTE,
                                  10 * MINUTE,    15 * MINUTE,   30 * MINUTE,    HOUR,
                                  2 * HOUR,       3 * HOUR,      6 * HOUR,       12 * HOUR,
                                  SL_DAY,         2 * SL_DAY,    WEEK,           2 * WEEK };

  for (gsize i = 0; least > SL_SECOND && i < G_N_ELEMENTS (steps); i++)
    if ((double) steps[i] >= least)
      return steps[i];
  return 0;
}

static void
plan_months (SlRuler *self, gint64 start, double least)
{
  static const guint steps[] = { 1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400 };
  gsize i = 0;
  gint64 month = sl_calendar_find_month (start);

  while (i + 1 < G_N_ELEMENTS (steps) && (double) MONTH * steps[i] < least)
    i++;
  self->n_months = steps[i];
  self->step = MONTH;
  month += sl_calendar_get_month_start (month) < start;
  self->first = (SlTimeSum) (month + steps[i] - 1) / steps[i] * steps[i];
}

gboolean
sl_ruler_plan_calendar (SlRuler *self, double least)
{
  gint64 start = sl_viewport_get_range (&self->viewport).start;
  SlTimeSum phase;

  if (least < MILLISECOND / 2.0 || (self->calendar == SL_CALENDAR_CLOCK && least > 2 * WEEK))
    return FALSE;
  if (least > 2 * WEEK)
    {
      plan_months (self, start, least);
      return TRUE;
    }
  self->step = sl_ruler_find_clock_step (least);
  self->step = MAX (self->step, MILLISECOND);
  for (guint i = 0; (double) self->step < least; i++)
    self->step = i % 3 == 1 ? self->step / 2 * 5 : self->step * 2;
  phase = (self->step >= WEEK && self->calendar != SL_CALENDAR_CLOCK ? FIRST_MONDAY : 0) -
          (SlTimeSum) start;
  self->first = start + (phase % self->step + self->step) % self->step;
  return TRUE;
}

char *
sl_ruler_dup_calendar_label (const SlRuler *self, gint64 time)
{
  gint64 clock = (time % SL_DAY + SL_DAY) % SL_DAY;
  g_autofree char *text = NULL;

  if (self->n_months >= N_MONTHS)
    return sl_calendar_format_with (time, "%Y");
  if (self->n_months > 0)
    /* Translators: a month on the ruler, as for g_date_time_format(). */
    /* xgettext:no-c-format */
    return sl_calendar_format_with (time, _ ("%b %Y"));
  if (self->calendar != SL_CALENDAR_CLOCK && clock == 0)
    /* Translators: a day on the ruler, as for g_date_time_format(). */
    /* xgettext:no-c-format */
    return sl_calendar_format_with (time, _ ("%b %-d"));
  text = sl_calendar_format (SL_CALENDAR_CLOCK, self->calendar == SL_CALENDAR_CLOCK ? time : clock);
  return g_strconcat (text, self->step < MINUTE && time % MINUTE == 0 ? ":00" : "", NULL);
}

char *
sl_ruler_dup_calendar_context (const SlRuler *self)
{
  SlRange range = sl_viewport_get_range (&self->viewport);
  const char *format = self->step < SL_DAY ? "%F" : "%Y";
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;

  if (self->calendar == SL_CALENDAR_CLOCK || self->n_months > 0)
    return NULL;
  first = sl_calendar_format_with (range.start, format);
  last = sl_calendar_format_with (MAX (range.start, range.end - (range.end > G_MININT64)), format);
  if (g_str_equal (first, last))
    return g_steal_pointer (&first);
  return self->step < SL_DAY ? g_strdup_printf (_ ("from %s"), first)
                             : g_strdup_printf (_ ("%s to %s"), first, last);
}
