#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-deriving.h"

/* Turns switches and wakeups into the lanes of CPUs and of thread states. It goes through them
 * twice: to count each lane's spans, and then to write them in their place. */

static const guint32 state_colors[SL_N_THREAD_STATES] = {
  [SL_STATE_RUNNING] = 0xff26a269,  [SL_STATE_RUNNABLE] = 0xff3584e4,
  [SL_STATE_BLOCKED] = 0xffe66100,  [SL_STATE_OTHER] = 0x249141ac,
  [SL_STATE_SLEEPING] = 0x389a9996,
};

/* A CPU or a task. */
typedef struct
{
  SlItem next; /* where its next span goes; at first, how many it has */
  gboolean is_open;
  SlThreadState state;
  const SlSchedEvent *early_wakeup; /* that came while the task was still running */
  guint64 source;                   /* of the switch that began a CPU's slice */
  guint32 partner;                  /* the CPU's task, or the running task's CPU */
  guint32 label;                    /* of a task, on a CPU's lane */
  guint32 number;                   /* of a CPU, among the trace's */
  gboolean has_lane;                /* of a CPU */
} Cursor;

typedef struct
{
  SlBuilder *builder;
  SlTrace *trace;
  Cursor *cpus;
  Cursor *tasks;
  SlItem first;
  gboolean writes;
  SlSpan models[SL_N_THREAD_STATES];
  guint32 slice_traits;
} Sweep;

static void
close_span (Sweep *self, Cursor *cursor, gint64 time)
{
  if (self->writes && cursor->is_open)
    {
      SlSpan *span = &self->trace->spans[cursor->next - 1];

      span->end = time;
      span->self = time - span->start;
    }
  cursor->is_open = FALSE;
}

/* NULL while it only counts. */
static inline SlSpan *
open_span (Sweep *self,
           Cursor *cursor,
           const SlSchedEvent *event,
           const SlSpan *model,
           guint32 link)
{
  SlSpan *span = self->writes ? &self->trace->spans[cursor->next] : NULL;

  close_span (self, cursor, event->time);
  if (span != NULL)
    {
      *span = (SlSpan){ event->time, .source = event->source, .traits = model->traits,
                        .name = model->name, .parent = SL_NO_ITEM };
      self->trace->state_links[cursor->next - self->first] = link;
    }
  cursor->next++;
  cursor->is_open = TRUE;
  return span;
}

static void
enter_state (Sweep *self,
             guint32 task,
             const SlSchedEvent *event,
             SlThreadState state,
             guint32 link)
{
  SlSpan *span = open_span (self, &self->tasks[task], event, &self->models[state], link);

  if (span != NULL && event->is_switch && state == SL_STATE_RUNNABLE)
    span->flags = SL_SPAN_PREEMPTED;
  self->tasks[task].state = state;
}

static gboolean
runs_on (const Sweep *self, guint32 task, guint32 cpu)
{
  return self->tasks[task].state == SL_STATE_RUNNING && self->tasks[task].partner == cpu;
}

/* Another CPU may wake a thread that is about to sleep. If nothing else did, it never slept. */
static void
heed_early_wakeup (Sweep *self, Cursor *task)
{
  if (self->writes && task->early_wakeup != NULL &&
      (task->state == SL_STATE_SLEEPING || task->state == SL_STATE_BLOCKED))
    {
      SlSpan *span = &self->trace->spans[task->next - 1];

      span->name = self->models[SL_STATE_RUNNABLE].name;
      span->traits = self->models[SL_STATE_RUNNABLE].traits;
      self->trace->state_links[task->next - 1 - self->first] = task->early_wakeup->from;
    }
  task->early_wakeup = NULL;
}

static void
break_off (Sweep *self, Cursor *cursor, gint64 time)
{
  if (self->writes && cursor->is_open)
    self->trace->spans[cursor->next - 1].flags |= SL_SPAN_UNFINISHED;
  close_span (self, cursor, time);
}

/* Nothing more is known of the thread, as where its machine's recording ends. */
static void
lose_sight (Sweep *self, const SlSchedEvent *event)
{
  if (self->cpus[event->cpu].partner == event->from)
    break_off (self, &self->cpus[event->cpu], event->time);
  break_off (self, &self->tasks[event->from], event->time);
  self->tasks[event->from].state = SL_STATE_UNKNOWN;
}

static gint64
get_part_end (const Sweep *self, guint64 source)
{
  return sl_part_place_end (sl_parts_find (self->trace->parts, source), self->trace->axis);
}

static guint32
get_tid (const Sweep *self, guint32 task)
{
  return task != SL_NO_TASK ? sl_vector_at (&self->trace->tasks, SlTask, task).tid : 0;
}

/* The switch names another task than the one that was last seen on its CPU. Each block of a page
 * has tasks of its own, so a slice goes on into a later block only if the tid is the same. */
static void
leave_unnamed (Sweep *self, const SlSchedEvent *event)
{
  Cursor *cpu = &self->cpus[event->cpu];
  Cursor *task = &self->tasks[cpu->partner];
  gint64 block_end = get_part_end (self, cpu->source);
  gboolean is_same_thread = get_tid (self, cpu->partner) == get_tid (self, event->from);
  gboolean ends_with_block = !is_same_thread && block_end < event->time;

  if (ends_with_block)
    break_off (self, cpu, block_end);
  if (!runs_on (self, cpu->partner, event->cpu))
    return;
  task->state = SL_STATE_UNKNOWN;
  if (ends_with_block)
    break_off (self, task, block_end);
  else if (is_same_thread)
    close_span (self, task, event->time);
  else
    enter_state (self, cpu->partner, event, SL_STATE_OTHER, SL_NO_TASK);
}

/* Where events were lost, a switch may not name the thread that was last seen on its CPU, and may
 * name one that has gone on elsewhere. */
static void
follow_switch (Sweep *self, const SlSchedEvent *event)
{
  Cursor *cpu = &self->cpus[event->cpu];

  if (cpu->is_open && cpu->partner != event->from)
    leave_unnamed (self, event);
  if (event->from != SL_NO_TASK && event->state == SL_STATE_UNKNOWN)
    lose_sight (self, event);
  else if (event->from != SL_NO_TASK && (runs_on (self, event->from, event->cpu) ||
                                         self->tasks[event->from].state != SL_STATE_RUNNING))
    enter_state (self, event->from, event, event->state, event->to);
  close_span (self, cpu, event->time);
  if (event->to == SL_NO_TASK)
    return;
  cpu->partner = event->to;
  cpu->source = event->source;
  heed_early_wakeup (self, &self->tasks[event->to]);
  open_span (self, cpu, event,
             &(SlSpan){ .traits = self->slice_traits, .name = self->tasks[event->to].label },
             event->to);
  enter_state (self, event->to, event, SL_STATE_RUNNING, cpu->number);
  self->tasks[event->to].partner = event->cpu;
}

static void
sweep (Sweep *self)
{
  const SlVector *events = &self->builder->scheduling;

  for (gsize i = 0; i < self->trace->tasks.len; i++)
    {
      self->tasks[i].state = SL_STATE_UNKNOWN;
      self->tasks[i].is_open = FALSE;
    }
  for (guint32 i = 0; i < sl_interner_get_count (self->builder->cpus); i++)
    self->cpus[i].is_open = FALSE;
  for (gsize i = 0; i < events->len; i++)
    {
      const SlSchedEvent *event = &sl_vector_at (events, SlSchedEvent, i);

      self->cpus[event->cpu].has_lane |= sl_sched_event_shows_cpu (event);
      if (sl_sched_event_bounds_recording (event))
        continue;
      if (event->is_switch && event->state == SL_STATE_UNKNOWN && event->to == SL_NO_TASK)
        lose_sight (self, event);
      else if (event->is_switch)
        follow_switch (self, event);
      else if (self->tasks[event->to].state > SL_STATE_RUNNABLE)
        enter_state (self, event->to, event, SL_STATE_RUNNABLE, event->from);
      else if (self->tasks[event->to].state == SL_STATE_RUNNING && event->from != event->to)
        self->tasks[event->to].early_wakeup = event;
    }
}

static void
leave_unfinished (Sweep *self, Cursor *cursors, gsize count)
{
  for (Cursor *cursor = cursors; cursor < cursors + count; cursor++)
    if (cursor->is_open)
      break_off (self, cursor, get_part_end (self, self->trace->spans[cursor->next - 1].source));
}

static guint32
make_traits (SlBuilder *builder, const SlLaneRole *role, guint32 color, guint level)
{
  SlTraits traits = { .category = sl_builder_intern (builder, role->id),
                      .color = color,
                      .level = (guint16) level };

  return sl_interner_add (builder->trace->tables.traits, &traits, sizeof traits)->id;
}

/* The slices of one process share a colour. */
static guint32
make_label (Sweep *self, const SlTask *task)
{
  gboolean is_kernel =
      sl_process_get_system_group (task->states->process) == SL_GROUP_KERNEL_THREADS;
  g_autofree char *text = g_str_equal (task->name, task->process_name) || is_kernel
                              ? g_strdup (task->name)
                              : g_strdup_printf ("%s · %s", task->name, task->process_name);
  guint32 label = sl_builder_intern (self->builder, text);

  sl_builder_set_family (self->builder, label,
                         is_kernel ? sl_system_group_get_title (SL_GROUP_KERNEL_THREADS)
                                   : task->process_name);
  return label;
}

/* Takes @name. */
static SlThread *
add_lane (SlProcess *process, const SlLaneRole *role, guint32 id, char *name, Cursor *cursor)
{
  SlTrace *trace = process->lane.trace;
  SlThread *thread = sl_process_add_states (process, role, name, cursor->next);

  thread->tid = id;
  thread->id = g_strdup_printf ("%u", id);
  cursor->next = trace->n_items;
  trace->n_items += thread->rows.n_intervals;
  return thread;
}

static int
compare_cpus (gconstpointer a, gconstpointer b)
{
  const SlCpuKey *one = (const void *) (*(const SlInterned *const *) a)->bytes;
  const SlCpuKey *other = (const void *) (*(const SlInterned *const *) b)->bytes;

  return one->group != other->group ? SL_COMPARE (one->group, other->group)
                                    : SL_COMPARE (one->cpu, other->cpu);
}

static void
add_cpu_lanes (Sweep *self)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autofree SlRange *recorded = sl_builder_measure_recordings (self->builder);

  for (guint32 i = 0; i < sl_interner_get_count (self->builder->cpus); i++)
    if (self->cpus[i].has_lane)
      g_ptr_array_add (keys, (gpointer) sl_interner_get (self->builder->cpus, i));
  g_ptr_array_sort (keys, compare_cpus);
  for (guint i = 0; i < keys->len; i++)
    {
      guint32 slot = ((const SlInterned *) keys->pdata[i])->id;
      const SlCpuKey *key = sl_table_get (self->builder->cpus, SlCpuKey, slot);
      SlProcess *process = self->builder->cpu_groups->pdata[key->group];
      SlThread *lane =
          add_lane (process, &sl_role_cpu, key->cpu, sl_cpu_dup_name (key->cpu), &self->cpus[slot]);

      lane->recorded = recorded[slot];
      self->cpus[slot].number = i;
      g_ptr_array_add (self->trace->cpus, lane);
      g_ptr_array_add (process->lane.children, lane);
    }
}

static int
compare_tids (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE ((*(SlThread *const *) a)->tid, (*(SlThread *const *) b)->tid);
}

/* A strip stands above its thread's work. An app has many counters, so they follow, and then the
 * threads without work. */
static void
arrange_strips (SlProcess *process)
{
  gsize n_old;
  g_autofree gpointer *old = g_ptr_array_steal (process->lane.children, &n_old);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  gsize first = process->marked_time > 0 ? process->counters->len : 0;

  for (gsize i = 0; i < n_old; i++)
    {
      SlLane *lane = old[(first + i) % n_old];
      const SlTask *task = SL_IS_THREAD (lane) ? SL_THREAD (lane)->task : NULL;

      if (task != NULL && task->states != NULL)
        g_ptr_array_add (process->lane.children, task->states);
      g_ptr_array_add (process->lane.children, lane);
    }
  for (guint i = 0; i < process->threads->len; i++)
    if (SL_LANE (process->threads->pdata[i])->role == &sl_role_thread_states &&
        !sl_thread_is_strip (process->threads->pdata[i]))
      g_ptr_array_add (others, process->threads->pdata[i]);
  g_ptr_array_sort (others, compare_tids);
  g_ptr_array_extend (process->lane.children, others, NULL, NULL);
}

static void
add_task_lanes (Sweep *self)
{
  for (gsize i = 0; i < self->trace->tasks.len; i++)
    {
      SlTask *task = &sl_vector_at (&self->trace->tasks, SlTask, i);

      if (self->tasks[i].next == 0)
        continue;
      task->states =
          add_lane (sl_vector_at (&self->builder->tasks, SlRawTask, i).home, &sl_role_thread_states,
                    task->tid,
                    /* Translators: the name of a lane; %s is a thread's. */
                    g_strdup_printf (task->work != NULL ? _ ("%s (states)") : "%s", task->name),
                    &self->tasks[i]);
      task->states->task = task;
      self->tasks[i].label = make_label (self, task);
    }
  for (guint i = 0; i < self->trace->processes->len; i++)
    arrange_strips (self->trace->processes->pdata[i]);
}

void
sl_builder_measure_schedule (SlBuilder *self)
{
  if (self->scheduling.len > 0 && !self->has_switches)
    {
      sl_problems_add (self->trace->problems,
                       sl_parts_find (self->trace->parts,
                                      sl_vector_last (&self->scheduling, SlSchedEvent).source)
                           ->document->name,
                       _ ("wakeups are not drawn without sched_switch events. Record those too"),
                       NULL, self->scheduling.len);
      sl_vector_clear (&self->scheduling);
    }
  sl_sort_records (self->scheduling.data, self->scheduling.len, sizeof (SlSchedEvent), NULL);
  if (self->scheduling.len > 0)
    sl_range_include (&self->trace->range, sl_vector_at (&self->scheduling, SlSchedEvent, 0).time,
                      sl_vector_last (&self->scheduling, SlSchedEvent).time);
}

void
sl_builder_add_schedule (SlBuilder *builder)
{
  SlTrace *trace = builder->trace;
  guint32 n_cpus = sl_interner_get_count (builder->cpus);
  g_autofree Cursor *cpus = g_new0 (Cursor, n_cpus + 1);
  g_autofree Cursor *tasks = g_new0 (Cursor, trace->tasks.len + 1);
  Sweep self = { builder, trace, .cpus = cpus, .tasks = tasks, .first = trace->n_items };

  if (builder->scheduling.len == 0)
    return;
  for (SlThreadState state = 0; state < SL_N_THREAD_STATES; state++)
    self.models[state] =
        (SlSpan){ .traits =
                      make_traits (builder, &sl_role_thread_states, state_colors[state], state),
                  .name = sl_builder_intern (builder, sl_thread_state_get_title (state)),
                  .parent = SL_NO_ITEM };
  self.slice_traits = make_traits (builder, &sl_role_cpu, 0, 0);
  sweep (&self);
  add_cpu_lanes (&self);
  add_task_lanes (&self);
  sl_builder_reserve_spans (builder, self.first, trace->n_items);
  trace->state_links = sl_alloc_array (trace->n_items - self.first, sizeof (guint32));
  self.writes = TRUE;
  sweep (&self);
  leave_unfinished (&self, cpus, n_cpus);
  leave_unfinished (&self, tasks, trace->tasks.len);
  sl_vector_clear (&builder->scheduling);
}
