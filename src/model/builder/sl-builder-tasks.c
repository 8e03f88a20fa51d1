#include <glib/gi18n.h>

#include "model/builder/sl-builder-private.h"

/* Gives the scheduler's threads their processes and names, and the groups of a system trace theirs.
 */

#define LAUNCH_MARKER "launching: "

/* After Snapdragon's counters, and around all processes. */
static const gint64 sort_indexes[] = {
  [SL_GROUP_CPUS] = -6,
  [SL_GROUP_CPU_COUNTERS] = -5,
  [SL_GROUP_OTHER_THREADS] = G_MAXINT32 - 2,
  [SL_GROUP_KERNEL_THREADS] = G_MAXINT32 - 1,
  [SL_GROUP_KERNEL_EVENTS] = G_MAXINT32,
};

static SlProcess *
find_group (SlObjects *objects, guint group, SlSystemGroup kind, gboolean create)
{
  const char *id = sl_system_group_get_id (kind);
  SlProcess *process = sl_objects_find_process (
      objects, group, SL_ID_TEXT | sl_builder_intern (objects->builder, id), create);

  if (process != NULL && process->system_group != kind)
    {
      g_free (process->lane.name);
      process->lane.name = g_strdup (sl_system_group_get_title (kind));
      process->system_group = kind;
      process->sort_index = sort_indexes[kind];
    }
  return process;
}

static const SlLaneKey *
get_key (const SlObjects *objects, const SlRawTask *raw)
{
  return sl_table_get (objects->trace->tables.lanes, SlLaneKey, raw->lane);
}

static SlProcess *
find_home (SlObjects *objects, const SlRawTask *raw)
{
  const SlLaneKey *key = get_key (objects, raw);
  SlProcess *process = sl_objects_find_process (objects, key->group, key->pid, FALSE);

  if (process != NULL || !raw->is_scheduled || objects->builder->scheduling.len == 0)
    return process;
  if (raw->is_kernel || !raw->has_process)
    return find_group (objects, key->group,
                       raw->is_kernel ? SL_GROUP_KERNEL_THREADS : SL_GROUP_OTHER_THREADS, TRUE);
  return sl_objects_find_process (objects, key->group, key->pid, TRUE);
}

/* Names from metadata are longer than the kernel's 15 bytes, so they stand. */
static void
offer_name (SlLane *lane, SlTrace *trace, guint32 name)
{
  if (lane != NULL && lane->name == NULL && name != 0)
    lane->name = g_strdup (sl_trace_get_string (trace, name));
}

static double
sum_finished (const SlVector *spans)
{
  const SlRawSpan *all = spans->data;
  double sum = 0;

  for (gsize i = 0; i < spans->len; i++)
    sum += all[i].end != SL_OPEN_END ? (double) ((SlTimeSum) all[i].end - all[i].start) : 0;
  return sum;
}

static void
add_task (SlObjects *objects, SlRawTask *raw, SlTask *task)
{
  const SlLaneKey *key = get_key (objects, raw);
  SlProcess *process = sl_objects_find_process (objects, key->group, key->pid, FALSE);

  *task = (SlTask){ key->group, (guint32) key->tid, (guint32) key->pid,
                    .has_process = raw->has_process, .work = objects->threads[raw->lane] };
  offer_name ((SlLane *) process, objects->trace, raw->process_name);
  offer_name ((SlLane *) task->work, objects->trace, raw->name);

  /* Two blocks of a page may know one thread. */
  if (task->work != NULL && task->work->task != NULL)
    task->work = NULL;
  if (task->work == NULL)
    return;
  task->work->task = task;
  task->work->marked_time =
      sum_finished (&sl_builder_get_lane (objects->builder, raw->lane)->spans);
  task->work->process->marked_time += task->work->marked_time;
}

/* Android's window manager names the package in a marker. */
static void
find_launched (SlObjects *objects)
{
  g_autoptr (GHashTable) packages = g_hash_table_new (g_str_hash, g_str_equal);
  const GPtrArray *processes = objects->trace->processes;

  for (guint32 i = 0; i < objects->builder->lanes.len; i++)
    if (objects->threads[i] != NULL && objects->threads[i]->is_async &&
        objects->threads[i]->lane.name != NULL &&
        g_str_has_prefix (objects->threads[i]->lane.name, LAUNCH_MARKER))
      g_hash_table_add (packages, objects->threads[i]->lane.name + strlen (LAUNCH_MARKER));
  for (guint i = 0; i < processes->len; i++)
    {
      SlProcess *process = processes->pdata[i];

      process->is_launched =
          process->lane.name != NULL && g_hash_table_contains (packages, process->lane.name);
    }
}

void
sl_objects_find_homes (SlObjects *objects)
{
  SlBuilder *builder = objects->builder;
  SlRawTask *raws = builder->tasks.data;

  /* A thread that names its process makes it known, also for the one whose tid is its pid. */
  for (guint has_process = TRUE + 1; has_process-- > 0;)
    for (gsize i = 0; i < builder->tasks.len; i++)
      if (raws[i].has_process == (gboolean) has_process)
        raws[i].home = find_home (objects, &raws[i]);
}

void
sl_objects_add_tasks (SlObjects *objects)
{
  SlBuilder *builder = objects->builder;
  SlRawTask *raws = builder->tasks.data;
  guint n_groups = builder->tasks.len + builder->scheduling.len > 0
                       ? sl_parts_count_groups (objects->trace->parts)
                       : 0;

  sl_vector_reserve (&objects->trace->tasks, sizeof (SlTask), builder->tasks.len);
  for (gsize i = 0; i < builder->tasks.len; i++)
    add_task (objects, &raws[i], sl_vector_push (&objects->trace->tasks, SlTask));

  if (builder->tasks.len > 0)
    find_launched (objects);

  g_ptr_array_set_size (builder->cpu_groups, (int) n_groups);
  for (gsize i = 0; i < builder->scheduling.len; i++)
    {
      const SlSchedEvent *event = &sl_vector_at (&builder->scheduling, SlSchedEvent, i);
      guint group;

      if (!sl_sched_event_shows_cpu (event))
        continue;
      group = sl_table_get (builder->cpus, SlCpuKey, event->cpu)->group;
      if (builder->cpu_groups->pdata[group] == NULL)
        builder->cpu_groups->pdata[group] = find_group (objects, group, SL_GROUP_CPUS, TRUE);
    }
  for (guint group = 0; group < n_groups; group++)
    {
      find_group (objects, group, SL_GROUP_CPU_COUNTERS, FALSE);
      find_group (objects, group, SL_GROUP_KERNEL_EVENTS, FALSE);
    }
}

static char *
dup_name (SlTrace *trace, guint32 name, const char *format, guint32 id)
{
  g_autofree char *number = g_strdup_printf ("%u", id);

  return name != 0 ? g_strdup (sl_trace_get_string (trace, name))
                   : g_strdup_printf (format, number);
}

void
sl_builder_name_tasks (SlBuilder *self)
{
  SlTrace *trace = self->trace;

  for (gsize i = 0; i < trace->tasks.len; i++)
    {
      const SlRawTask *raw = &sl_vector_at (&self->tasks, SlRawTask, i);
      SlTask *task = &sl_vector_at (&trace->tasks, SlTask, i);
      SlProcess *process =
          raw->home != NULL && raw->home->system_group == SL_GROUP_NONE ? raw->home : NULL;

      task->name = task->work != NULL ? g_strdup (task->work->lane.name)
                                      : dup_name (trace, raw->name, _ ("Thread %s"), task->tid);
      task->process_name = process != NULL ? g_strdup (process->lane.name)
                                           : dup_name (trace, raw->process_name, _ ("Process %s"),
                                                       task->written_pid);
      task->is_in_process = process != NULL;
      task->pid =
          process != NULL ? g_strdup (process->id) : g_strdup_printf ("%u", task->written_pid);
    }
}
