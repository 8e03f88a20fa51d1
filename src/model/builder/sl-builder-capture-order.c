#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "model/builder/sl-builder-private.h"

/* Where hardware records program counters in place of a timer, ts only numbers the events. */

static gboolean
has_only_program_counters (const SlBuilder *self, const SlRawLane *lane)
{
  for (gsize i = 0; i < lane->instants.len; i++)
    if (!sl_trace_get_traits (self->trace, sl_vector_at (&lane->instants, SlRawSpan, i).traits)
             ->has_pc)
      return FALSE;
  return lane->spans.len == 0 && lane->marks.len == 0;
}

gboolean
sl_builder_is_in_capture_order (SlBuilder *self)
{
  for (guint i = 0; i < self->trace->parts->len; i++)
    if (((const SlPart *) self->trace->parts->pdata[i])->producer->capture_order_warning == NULL)
      return FALSE;
  for (guint32 i = 0; i < self->lanes.len; i++)
    if (!has_only_program_counters (self, sl_builder_get_lane (self, i)))
      return FALSE;
  return self->series.len == 0 && self->asyncs.len == 0;
}

/* The document of a process that is in capture order, or else NULL. */
static const SlPart *
find_ordered_part (SlBuilder *self, const SlProcess *process)
{
  const SlPart *part = NULL;

  for (guint i = 0; i < process->threads->len; i++)
    {
      const SlThread *thread = process->threads->pdata[i];
      const SlRawLane *lane = sl_builder_get_lane (self, thread->raw_lane);

      if (!has_only_program_counters (self, lane))
        return NULL;
      if (lane->instants.len > 0)
        part =
            sl_parts_find (self->trace->parts, sl_vector_at (&lane->instants, SlRawSpan, 0).source);
    }
  return part != NULL && part->producer->capture_order_warning != NULL &&
                 process->counters->len == 0
             ? part
             : NULL;
}

void
sl_builder_mark_capture_order (SlBuilder *self)
{
  SlTrace *trace = self->trace;

  for (guint i = 0; i < trace->processes->len; i++)
    {
      SlProcess *process = trace->processes->pdata[i];
      const SlPart *part = find_ordered_part (self, process);
      g_autofree char *name = part != NULL ? sl_shorten (process->lane.name, 60) : NULL;

      process->is_in_capture_order = part != NULL;
      if (part != NULL)
        sl_problems_add (trace->problems, part->document->name,
                         _ (part->producer->capture_order_warning), &(SlPlace){ .excerpt = name },
                         1);
    }
}
