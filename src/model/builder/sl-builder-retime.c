#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-parallel.h"
#include "model/builder/sl-builder-private.h"

#define NS_PER_SECOND 1000000000

/* Clock rates and offsets apply once all is read, because both can depend on a file's last lines.
 */

static gint64
retime (const SlBuilder *self, guint64 source, gint64 time)
{
  return (gint64) sl_part_place (sl_parts_find (self->trace->parts, source), time,
                                 self->trace->axis);
}

static void
retime_spans (const SlBuilder *self, SlVector *spans, SlRange *extent)
{
  for (gsize i = 0; i < spans->len; i++)
    {
      SlRawSpan *span = &sl_vector_at (spans, SlRawSpan, i);

      span->start = retime (self, span->source, span->start);
      span->end = retime (self, span->source, span->end);
      sl_range_include (extent, span->start, span->end);
    }
}

static void
retime_points (const SlBuilder *self, SlVector *points)
{
  for (gsize i = 0; i < points->len; i++)
    {
      SlFlowPoint *point = &sl_vector_at (points, SlFlowPoint, i);

      point->time = retime (self, point->source, point->time);
    }
}

static void
retime_mark (const SlBuilder *self, SlMark *mark)
{
  mark->time = retime (self, mark->source, mark->time);
}

static void
retime_lane (gsize index, guint worker, gpointer data)
{
  SlBuilder *self = data;
  SlRawLane *lane = sl_builder_get_lane (self, (guint32) index);

  lane->extent = SL_RANGE_EMPTY;
  retime_spans (self, &lane->spans, &lane->extent);
  retime_spans (self, &lane->instants, &lane->extent);
  retime_points (self, &lane->points);
  retime_points (self, &lane->links);
  for (gsize i = 0; i < lane->marks.len; i++)
    retime_mark (self, &sl_vector_at (&lane->marks, SlMark, i));
}

static void
retime_series (gsize index, guint worker, gpointer data)
{
  const SlBuilder *self = data;
  SlVector *samples = &sl_vector_at (&self->series, SlVector, index);

  for (gsize i = 0; i < samples->len; i++)
    {
      SlSample *sample = &sl_vector_at (samples, SlSample, i);

      sample->time = retime (self, sample->source, sample->time);
    }
}

static void
settle_time_base (SlTrace *trace, SlPart *part)
{
  sl_part_settle_time_base (part);
  if (trace->is_in_capture_order)
    part->time_base.clock_hz = 0;
}

static gboolean
fits_axis (const SlPart *part, SlAxis axis)
{
  return sl_part_place (part, part->extent.start, axis) >= -G_MAXINT64 &&
         sl_part_place (part, part->extent.end, axis) < SL_OPEN_END;
}

/* The length of the whole must fit too. */
static gboolean
all_fit_axis (const GPtrArray *parts, SlAxis axis)
{
  SlRange whole = SL_RANGE_EMPTY;

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];

      if (!fits_axis (part, axis))
        return FALSE;
      sl_range_include (&whole, (gint64) sl_part_place (part, part->extent.start, axis),
                        (gint64) sl_part_place (part, part->extent.end, axis));
    }
  return (SlTimeSum) whole.end - whole.start <= G_MAXINT64;
}

/* Documents that share a fine tick keep it. Any others meet on the finest axis that holds them. */
static SlAxis
choose_time_axis (const GPtrArray *parts)
{
  SlAxis first = sl_part_get_axis (parts->pdata[0]);
  gboolean is_shared = TRUE;
  guint digits = SL_AXIS_MAX_DIGITS;

  for (guint i = 1; i < parts->len; i++)
    is_shared &= sl_part_get_axis (parts->pdata[i]) == first;
  if (is_shared &&
      (first == SL_AXIS_TIME || (sl_axis_is_fine (first) && all_fit_axis (parts, first))))
    return first;
  while (digits > 0 && !all_fit_axis (parts, sl_axis_for_digits (digits)))
    digits--;
  return sl_axis_for_digits (digits);
}

/* @parts are those that have times. */
static gboolean
check_axes (const GPtrArray *parts, GError **error)
{
  const SlPart *by_axis[2] = { NULL, NULL };

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      SlAxis axis = sl_time_base_get_axis (part->time_base);

      if (!fits_axis (part, axis))
        {
          g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
                       _ ("%s: with this clock rate or offset, its times do not fit 64 bits"),
                       part->document->name);
          return FALSE;
        }
      by_axis[axis] = part;
    }
  if (by_axis[SL_AXIS_CYCLES] == NULL || by_axis[SL_AXIS_TIME] == NULL)
    return TRUE;
  g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
               _ ("%s counts cycles and %s counts time. Give a clock rate (--clock) to put them on "
                  "one axis"),
               by_axis[SL_AXIS_CYCLES]->document->name, by_axis[SL_AXIS_TIME]->document->name);
  return FALSE;
}

/* Far from zero, 64 bits hold no fractions of a nanosecond. */
static void
warn_of_rounding (SlTrace *trace, const SlPart *part)
{
  guint64 clock_hz = part->time_base.clock_hz;

  if (trace->axis == SL_AXIS_TIME && clock_hz != 0 && NS_PER_SECOND % clock_hz != 0)
    sl_problems_add (
        trace->problems, part->document->name,
        _ ("beside times so far from zero, its events are placed to the nanosecond, and totals of "
           "short ones are not exact. For exact figures, name it first and align the starts"),
        NULL, 1);
}

static gboolean
settle_axis (SlTrace *trace, GError **error)
{
  g_autoptr (GPtrArray) timed = g_ptr_array_new ();

  for (guint i = 0; i < trace->parts->len; i++)
    {
      SlPart *part = trace->parts->pdata[i];

      settle_time_base (trace, part);
      if (!sl_range_is_empty (part->extent))
        g_ptr_array_add (timed, part);
    }
  if (!check_axes (timed, error))
    return FALSE;
  if (timed->len > 0)
    trace->axis = sl_part_get_axis (timed->pdata[0]) == SL_AXIS_CYCLES ? SL_AXIS_CYCLES
                                                                       : choose_time_axis (timed);
  for (guint i = 0; i < timed->len; i++)
    {
      SlPart *part = timed->pdata[i];
      SlAxis plain = sl_axis_get_plain (trace->axis);

      part->extent = (SlRange){ (gint64) sl_part_place (part, part->extent.start, plain),
                                (gint64) sl_part_place (part, part->extent.end, plain) };
      warn_of_rounding (trace, part);
    }
  return TRUE;
}

gboolean
sl_builder_retime (SlBuilder *self, GError **error)
{
  SlTrace *trace = self->trace;
  const SlPart *first = trace->parts->pdata[0];
  gboolean moved = FALSE;
  gboolean clocked = FALSE;

  if (!settle_axis (trace, error))
    return FALSE;
  for (guint i = 0; i < trace->parts->len; i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      moved |= sl_part_get_offset (part) != 0 || sl_part_get_axis (part) != trace->axis;
      clocked |= part->time_base.clock_hz != 0;
    }
  if (!clocked && !trace->is_in_capture_order && first->placement.time_base.clock_hz != 0)
    sl_problems_add (trace->problems, first->document->name,
                     _ ("the clock rate was not used, because the file does not count cycles. If "
                        "it does, add --unit cycles"),
                     NULL, 1);
  if (!moved)
    return TRUE;

  sl_parallel_for (self->lanes.len, retime_lane, self);
  sl_parallel_for (self->series.len, retime_series, self);
  for (gsize i = 0; i < self->asyncs.len; i++)
    retime_mark (self, &sl_vector_at (&self->asyncs, SlAsyncMark, i).mark);
  for (gsize i = 0; i < self->scheduling.len; i++)
    {
      SlSchedEvent *event = &sl_vector_at (&self->scheduling, SlSchedEvent, i);

      event->time = retime (self, event->source, event->time);
    }
  for (gsize i = 0; i < self->stack_samples.len; i++)
    {
      SlRawStackSample *sample = &sl_vector_at (&self->stack_samples, SlRawStackSample, i);

      sample->start = retime (self, sample->source, sample->start);
      sample->end = retime (self, sample->source, sample->end);
    }
  for (gsize i = 0; i < trace->totals.len; i++)
    {
      SlTotal *total = &sl_vector_at (&trace->totals, SlTotal, i);

      total->duration = (gint64) MIN (
          sl_axis_convert (total->duration,
                           sl_part_get_axis (sl_parts_find (trace->parts, total->source)),
                           trace->axis),
          G_MAXINT64);
    }
  return TRUE;
}
