#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-parallel.h"
#include "model/builder/sl-builder-private.h"

/* Clock rates and offsets apply once all is read, because both can depend on a file's last lines.
 */

static SlTimeSum
place_time (const SlPart *part, gint64 time)
{
  return sl_time_base_apply (part->time_base, time) + part->placement.offset;
}

static gint64
retime (const SlBuilder *self, guint64 source, gint64 time)
{
  return (gint64) place_time (sl_parts_find (self->trace->parts, source), time);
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
  trace->is_ai_engine |= part->is_ai_engine;
  trace->is_clang |= part->is_clang;
}

static gboolean
place_extent (SlPart *part, GError **error)
{
  SlTimeSum start = place_time (part, part->extent.start);
  SlTimeSum end = place_time (part, part->extent.end);

  if (start < -G_MAXINT64 || end >= SL_OPEN_END)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
                   _ ("%s: with this clock rate or offset, its times do not fit 64 bits"),
                   part->document->name);
      return FALSE;
    }
  part->extent = (SlRange){ (gint64) start, (gint64) end };
  part->end = (gint64) place_time (part, part->end);
  return TRUE;
}

static gboolean
settle_axis (SlTrace *trace, GError **error)
{
  const SlPart *by_axis[2] = { NULL, NULL };

  for (guint i = 0; i < trace->parts->len; i++)
    {
      SlPart *part = trace->parts->pdata[i];

      settle_time_base (trace, part);
      if (sl_range_is_empty (part->extent))
        continue;
      if (!place_extent (part, error))
        return FALSE;
      trace->axis = sl_time_base_get_axis (part->time_base);
      by_axis[trace->axis] = part;
    }
  if (by_axis[SL_AXIS_CYCLES] == NULL || by_axis[SL_AXIS_TIME] == NULL)
    return TRUE;
  g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
               _ ("%s counts cycles and %s counts time. Give a clock rate (--clock) to put them on "
                  "one axis"),
               by_axis[SL_AXIS_CYCLES]->document->name, by_axis[SL_AXIS_TIME]->document->name);
  return FALSE;
}

gboolean
sl_builder_retime (SlBuilder *self, GError **error)
{
  SlTrace *trace = self->trace;
  const SlPart *first = trace->parts->pdata[0];
  gboolean shifted = FALSE;
  gboolean clocked = FALSE;

  if (!settle_axis (trace, error))
    return FALSE;
  for (guint i = 0; i < trace->parts->len; i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      shifted |= part->placement.offset != 0;
      clocked |= part->time_base.clock_hz != 0;
    }
  if (!clocked && first->placement.time_base.clock_hz != 0)
    sl_problems_add (trace->problems, first->document->name,
                     _ ("the clock rate was not used, because the file does not count cycles. If "
                        "it does, add --unit cycles"),
                     NULL, 1);
  if (!shifted && !clocked)
    return TRUE;

  sl_parallel_for (self->lanes.len, retime_lane, self);
  sl_parallel_for (self->series.len, retime_series, self);
  for (gsize i = 0; i < self->asyncs.len; i++)
    retime_mark (self, &sl_vector_at (&self->asyncs, SlAsyncMark, i).mark);
  return TRUE;
}
