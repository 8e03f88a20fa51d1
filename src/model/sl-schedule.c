#include "model/sl-schedule.h"

#include <glib/gi18n.h>

#include "model/sl-model-private.h"

const SlLaneRole sl_role_cpu = { "cpu", .listed_as = "sched" };
const SlLaneRole sl_role_thread_states = { .id = "state" };

typedef struct
{
  const char *id;
  const char *title;
} Naming;

static const Naming states[] = {
  [SL_STATE_RUNNING] = { "running", N_ ("Running") },
  /* Translators: a thread that could run, and waits for a CPU. */
  [SL_STATE_RUNNABLE] = { "runnable", N_ ("Runnable") },
  /* Translators: a thread that waits in the kernel, mostly for a disk. */
  [SL_STATE_BLOCKED] = { "blocked", N_ ("Blocked") },
  [SL_STATE_OTHER] = { "other", N_ ("Stopped or ended") },
  [SL_STATE_SLEEPING] = { "sleeping", N_ ("Sleeping") },
};

static const Naming groups[] = {
  [SL_GROUP_CPUS] = { "CPUs", N_ ("CPUs") },
  [SL_GROUP_CPU_COUNTERS] = { "CPU counters", N_ ("CPU frequency and idle state") },
  [SL_GROUP_OTHER_THREADS] = { "Other threads", N_ ("Threads of unknown processes") },
  [SL_GROUP_KERNEL_THREADS] = { "Kernel threads", N_ ("Kernel threads") },
  [SL_GROUP_KERNEL_EVENTS] = { "Kernel events", N_ ("Kernel events") },
};

const char *
sl_thread_state_get_id (SlThreadState state)
{
  return states[state].id;
}

char
sl_thread_state_get_letter (SlThreadState state)
{
  static const char letters[] = { [SL_STATE_RUNNING] = 'R',
                                  [SL_STATE_RUNNABLE] = 'R',
                                  [SL_STATE_BLOCKED] = 'D',
                                  [SL_STATE_OTHER] = 'T',
                                  [SL_STATE_SLEEPING] = 'S' };

  return letters[state];
}

const char *
sl_thread_state_get_title (SlThreadState state)
{
  return _ (states[state].title);
}

const char *
sl_system_group_get_id (SlSystemGroup group)
{
  return groups[group].id;
}

const char *
sl_system_group_get_title (SlSystemGroup group)
{
  return _ (groups[group].title);
}

SlSystemGroup
sl_process_get_system_group (SlProcess *process)
{
  return process->system_group;
}

char *
sl_cpu_dup_name (guint cpu)
{
  return g_strdup_printf (_ ("CPU %u"), cpu);
}

gboolean
sl_lane_holds_scheduling (SlLane *lane)
{
  return lane->role == &sl_role_cpu || lane->role == &sl_role_thread_states;
}

const SlTask *
sl_trace_get_tasks (SlTrace *trace, gsize *count)
{
  *count = trace->tasks.len;
  return trace->tasks.data;
}

const GPtrArray *
sl_trace_get_cpus (SlTrace *trace)
{
  return trace->cpus;
}

SlRange
sl_cpu_get_recorded (SlThread *cpu)
{
  return cpu->recorded;
}

const SlTask *
sl_thread_get_task (SlThread *thread)
{
  return thread->task;
}

gboolean
sl_thread_is_strip (SlThread *thread)
{
  return thread->lane.role == &sl_role_thread_states && thread->task->work != NULL;
}

const SlTask *
sl_trace_get_actor (SlTrace *trace, SlItem item)
{
  guint32 link = trace->state_links[item - sl_trace_get_first_state (trace)];

  return link != SL_NO_TASK ? &sl_vector_at (&trace->tasks, SlTask, link) : NULL;
}

SlThreadState
sl_trace_get_state (SlTrace *trace, SlItem item)
{
  return sl_trace_get_traits (trace, trace->spans[item].traits)->level;
}

SlThread *
sl_trace_get_cpu_of (SlTrace *trace, SlItem item)
{
  return sl_trace_get_state (trace, item) == SL_STATE_RUNNING
             ? trace->cpus->pdata[trace->state_links[item - sl_trace_get_first_state (trace)]]
             : NULL;
}

SlItem
sl_thread_find_state (SlThread *thread, gint64 time)
{
  const SlSpan *spans = thread->lane.trace->spans;
  SlItem end = thread->rows.first + thread->rows.n_intervals;
  SlItem item = sl_spans_find (spans, thread->rows.first, end, time);

  return item < end && spans[item].start <= time ? item : SL_NO_ITEM;
}

SlItem
sl_trace_find_wakeup (SlTrace *trace, SlItem item)
{
  SlThread *thread = sl_trace_get_thread_of (trace, item);

  if (thread->lane.role != &sl_role_thread_states ||
      sl_trace_get_state (trace, item) == SL_STATE_RUNNING)
    return SL_NO_ITEM;
  item += sl_trace_get_state (trace, item) != SL_STATE_RUNNABLE;
  return item < thread->rows.first + thread->rows.n_intervals &&
                 sl_trace_get_state (trace, item) == SL_STATE_RUNNABLE
             ? item
             : SL_NO_ITEM;
}

gboolean
sl_trace_was_preempted (SlTrace *trace, SlItem runnable)
{
  return (trace->spans[runnable].flags & SL_SPAN_PREEMPTED) != 0;
}

SlItem
sl_trace_find_waker (SlTrace *trace, SlItem item)
{
  SlItem runnable = sl_trace_find_wakeup (trace, item);
  const SlTask *actor = runnable != SL_NO_ITEM ? sl_trace_get_actor (trace, runnable) : NULL;
  SlItem end;

  if (actor == NULL || actor->states == NULL)
    return SL_NO_ITEM;
  end = actor->states->rows.first + actor->states->rows.n_intervals;
  for (item = sl_thread_find_state (actor->states, trace->spans[runnable].start);
       item < end && trace->spans[item].start <= trace->spans[runnable].start; item++)
    if (sl_trace_get_state (trace, item) == SL_STATE_RUNNING)
      return item;
  return SL_NO_ITEM;
}
