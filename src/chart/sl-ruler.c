#include "chart/sl-ruler.h"

#include <glib/gi18n.h>

#include "chart/sl-ruler-steps.h"

#define MIN_SPACING 96
#define MIN_DAY_SPACING 64

/* However narrow it is. A step is under 2.5 times the least, so two ticks always show the scale. */
#define MIN_SPACINGS_IN_VIEW 5
#define TICK_LENGTH 5

/* A label may count this many steps before it is too long to take in. */
#define MAX_STEPS_OF_TIME 100000
#define MAX_STEPS_OF_CYCLES 10000000

static gint64
choose_step (double least, SlAxis axis)
{
  gint64 step = sl_axis_get_step (axis);

  if (axis != SL_AXIS_CYCLES && least > 20 * SL_SECOND)
    step = least > 2 * SL_DAY ? SL_DAY : sl_ruler_find_clock_step (least);

  for (guint i = 0; (double) step < least && step < G_MAXINT64 / 5; i++)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  return step;
}

static SlTimeSum
round_down (SlTimeSum value, SlTimeSum step)
{
  return value - ((value % step) + step) % step;
}

static SlTimeSum
get_reach (SlRange range, gint64 origin)
{
  return MAX (ABS ((SlTimeSum) range.start - origin), ABS ((SlTimeSum) range.end - origin));
}

static gint64
choose_origin (SlRange range, SlAxis axis, gint64 zero, gint64 step)
{
  SlTimeSum limit =
      (SlTimeSum) step * (axis == SL_AXIS_CYCLES ? MAX_STEPS_OF_CYCLES : MAX_STEPS_OF_TIME);
  SlTimeSum round = 1;

  if (get_reach (range, 0) < limit)
    return 0;
  if (get_reach (range, zero) < limit)
    return zero;
  while (round < (SlTimeSum) range.end - range.start)
    round *= 1000;
  return (gint64) MAX (round_down (range.start, round), -G_MAXINT64);
}

static SlUnit
choose_unit (SlAxis axis, SlTimeSum reach, gint64 step)
{
  for (SlUnit unit = SL_UNIT_D; axis != SL_AXIS_CYCLES && unit >= SL_UNIT_MIN; unit--)
    if (step % sl_unit_get_size (unit) == 0)
      return unit;
  return sl_unit_for_size (axis, MIN (reach, (SlTimeSum) step * 10));
}

static SlTimeSum
get_time (const SlRuler *self, guint tick)
{
  return self->n_months > 0
             ? sl_calendar_get_month_start ((gint64) self->first + (gint64) tick * self->n_months)
             : self->origin + self->first + (SlTimeSum) tick * self->step;
}

static void
count_ticks (SlRuler *self)
{
  while (get_time (self, self->n_ticks) <= sl_viewport_get_range (&self->viewport).end &&
         sl_ruler_locate (self, self->n_ticks) <= 1)
    self->n_ticks++;
}

static double
find_least_step (const SlViewport *viewport, double width, double spacing)
{
  return viewport->length / MAX (width / spacing, MIN_SPACINGS_IN_VIEW);
}

static SlRuler
plan_ruler (const SlViewport *viewport, SlAxis axis, gint64 zero, double width)
{
  SlRange range = sl_viewport_get_range (viewport);
  SlRuler self = { .viewport = *viewport };

  self.step = choose_step (find_least_step (viewport, width, MIN_SPACING), axis);
  self.origin = choose_origin (range, axis, zero, self.step);
  self.unit = choose_unit (axis, get_reach (range, self.origin), self.step);
  self.first =
      -round_down ((SlTimeSum) self.origin - range.start - (viewport->shift > 0), self.step);
  count_ticks (&self);
  return self;
}

SlRuler
sl_ruler_new (const SlViewport *viewport, SlAxis axis, gint64 zero, double width)
{
  SlAxis plain = sl_axis_get_plain (axis);
  SlViewport converted = sl_viewport_convert (viewport, axis, plain);

  return plan_ruler (&converted, plain, (gint64) sl_axis_convert (zero, axis, plain), width);
}

SlRuler
sl_ruler_for_trace (SlTrace *trace, SlViewport viewport, gint64 labels_zero, double width)
{
  SlCalendar calendar =
      labels_zero == 0 ? sl_trace_get_presentation (trace).calendar : SL_CALENDAR_NONE;
  SlRuler self = { sl_viewport_convert (&viewport, sl_trace_get_axis (trace),
                                        sl_axis_get_plain (sl_trace_get_axis (trace))),
                   .calendar = calendar };

  if (calendar != SL_CALENDAR_NONE &&
      sl_ruler_plan_calendar (
          &self,
          find_least_step (&self.viewport, width,
                           self.viewport.length > 3.0 * SL_DAY ? MIN_DAY_SPACING : MIN_SPACING)))
    {
      count_ticks (&self);
      return self;
    }
  viewport.origin -= labels_zero;
  self = sl_ruler_new (&viewport, sl_trace_get_axis (trace),
                       sl_trace_get_main_range (trace).start - labels_zero, width);
  self.calendar = self.origin != 0 ? calendar : SL_CALENDAR_NONE;
  self.counts_events = sl_trace_is_in_capture_order (trace);
  return self;
}

double
sl_ruler_locate (const SlRuler *self, guint tick)
{
  return sl_viewport_locate (&self->viewport, (gint64) get_time (self, tick));
}

static gboolean
has_calendar_labels (const SlRuler *self)
{
  return self->calendar != SL_CALENDAR_NONE && self->origin == 0;
}

char *
sl_ruler_dup_label (const SlRuler *self, guint tick)
{
  SlTimeSum offset = self->first + (SlTimeSum) tick * self->step;
  GString *label;

  if (has_calendar_labels (self))
    return sl_ruler_dup_calendar_label (self, (gint64) get_time (self, tick));
  label = g_string_new (self->origin != 0 && offset > 0 ? "+" : "");
  sl_time_append_in_unit (label, self->unit, offset);
  return g_string_free (label, FALSE);
}

char *
sl_ruler_dup_heading (const SlRuler *self)
{
  if (self->counts_events)
    return g_strdup (_ ("Capture order"));
  if (has_calendar_labels (self) && self->calendar != SL_CALENDAR_DATES_UTC)
    return g_strdup (self->calendar == SL_CALENDAR_CLOCK || self->step < SL_DAY ? _ ("Time")
                                                                                : _ ("Date"));
  /* Translators: the title of the time axis; %s is a unit such as ms or cycles, or UTC. */
  return g_strdup_printf (_ ("Time (%s)"),
                          has_calendar_labels (self) ? "UTC" : sl_unit_get_label (self->unit));
}

char *
sl_ruler_dup_context (const SlRuler *self)
{
  g_autofree char *origin = NULL;

  if (has_calendar_labels (self))
    return sl_ruler_dup_calendar_context (self);
  if (self->origin == 0 || self->counts_events)
    return NULL;
  origin = self->calendar != SL_CALENDAR_NONE
               ? sl_calendar_format (self->calendar, self->origin)
               : sl_time_format_reading (
                     self->unit == SL_UNIT_CYCLES ? SL_AXIS_CYCLES : SL_AXIS_TIME, self->origin);
  /* Translators: follows "Time (ms)", and gives the time that the ruler counts from. */
  return g_strdup_printf (_ ("from %s"), origin);
}

char *
sl_ruler_dup_title (const SlRuler *self)
{
  g_autofree char *heading = sl_ruler_dup_heading (self);
  g_autofree char *context = sl_ruler_dup_context (self);

  return g_strjoin (has_calendar_labels (self) ? ", " : " ", heading, context, NULL);
}

void
sl_ruler_paint (const SlRuler *self,
                SlCanvas *canvas,
                const SlTheme *theme,
                SlBox box,
                gboolean ticks_on_top,
                double overhang)
{
  double tick_y = ticks_on_top ? box.y : box.y + box.height - TICK_LENGTH;
  double free_from = box.x - overhang;

  for (guint tick = 0; tick < self->n_ticks; tick++)
    {
      g_autofree char *label = sl_ruler_dup_label (self, tick);
      double x = box.x + MIN (sl_ruler_locate (self, tick) * box.width, box.width - 1);
      double width = sl_fonts_measure (canvas->fonts, SL_FONT_NORMAL, label);
      double left =
          CLAMP (x - width / 2, box.x - overhang + 2, box.x + box.width + overhang - width - 2);

      sl_canvas_fill (canvas, (SlBox){ x, tick_y, 1, TICK_LENGTH }, theme->dim_text);
      if (left < free_from)
        continue;
      sl_canvas_draw_text (canvas,
                           (SlBox){ left, box.y + (ticks_on_top ? TICK_LENGTH : 0), width + 1,
                                    box.height - TICK_LENGTH },
                           label, (SlTextStyle){ .color = theme->dim_text });
      free_from = left + width + 8;
    }
}
