#include "model/builder/sl-builder-private.h"

/* A machine is recorded from its first switch to the end of the document with its last. A saved
 * file states the bounds of each CPU, since it may hold a range, or several machines as one. */

typedef struct
{
  const SlSchedEvent *first;
  const SlSchedEvent *last;
} Switches;

static inline void
include (Switches *self, Switches more)
{
  self->first = self->first == NULL ? more.first : MIN (self->first, more.first);
  self->last = self->last == NULL ? more.last : MAX (self->last, more.last);
}

static guint
get_group (SlBuilder *self, guint32 cpu)
{
  return sl_table_get (self->cpus, SlCpuKey, cpu)->group;
}

static SlRange
measure_machine (SlTrace *trace, Switches switches)
{
  const SlPart *part;

  if (switches.first == NULL)
    return SL_RANGE_EMPTY;
  part = sl_parts_find (trace->parts, switches.last->source);
  return (SlRange){ switches.first->time, sl_part_place_end (part, trace->axis) };
}

SlRange *
sl_builder_measure_recordings (SlBuilder *self)
{
  guint32 n_cpus = sl_interner_get_count (self->cpus);
  SlRange *recorded = g_new (SlRange, n_cpus);
  g_autofree Switches *bounds = g_new0 (Switches, n_cpus);
  g_autofree Switches *by_cpu = g_new0 (Switches, n_cpus);
  g_autofree Switches *by_group = g_new0 (Switches, self->cpu_groups->len);

  for (gsize i = 0; i < self->scheduling.len; i++)
    {
      const SlSchedEvent *event = &sl_vector_at (&self->scheduling, SlSchedEvent, i);

      if (sl_sched_event_bounds_recording (event))
        include (&bounds[event->cpu], (Switches){ event, event });
      if (event->is_switch)
        include (&by_cpu[event->cpu], (Switches){ event, event });
    }
  for (guint32 cpu = 0; cpu < n_cpus; cpu++)
    if (by_cpu[cpu].first != NULL)
      include (&by_group[get_group (self, cpu)], by_cpu[cpu]);
  for (guint32 cpu = 0; cpu < n_cpus; cpu++)
    {
      recorded[cpu] = measure_machine (self->trace, by_group[get_group (self, cpu)]);

      /* Text that was cut may have only one of its bounds. */
      if (bounds[cpu].first != NULL && bounds[cpu].first == by_cpu[cpu].first)
        recorded[cpu].start = bounds[cpu].first->time;
      if (bounds[cpu].first != NULL && bounds[cpu].last > bounds[cpu].first)
        recorded[cpu] = (SlRange){ bounds[cpu].first->time, bounds[cpu].last->time };
    }
  return recorded;
}
