#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "model/builder/sl-builder-private.h"

/* Makes the processes, threads and counters that have something to show, named and in order. */

SlProcess *
sl_objects_find_process (SlObjects *objects, guint group, SlId pid, gboolean create)
{
  const guint64 key[] = { group, pid };
  GPtrArray *processes = objects->trace->processes;
  const SlInterned *entry = create ? sl_interner_add (objects->process_keys, key, sizeof key)
                                   : sl_interner_find (objects->process_keys, key, sizeof key);

  if (entry != NULL && entry->id == processes->len)
    {
      SlProcess *process = g_object_new (SL_TYPE_PROCESS, NULL);

      process->lane.trace = objects->trace;
      process->group = group;
      process->pid = pid;
      process->id = sl_id_to_text (objects->trace->tables.strings, pid);
      g_ptr_array_add (processes, process);
    }
  return entry != NULL ? processes->pdata[entry->id] : NULL;
}

static void
add_thread (SlObjects *objects, guint32 lane)
{
  const SlLaneKey *key = sl_table_get (objects->trace->tables.lanes, SlLaneKey, lane);
  SlThread *thread = g_object_new (SL_TYPE_THREAD, NULL);

  thread->process = sl_objects_find_process (objects, key->group, key->pid, TRUE);
  thread->lane.role = key->role;
  thread->lane.kind = SL_LANE_INTERVALS;
  thread->tid = key->tid;
  thread->is_async = key->is_async != 0;
  thread->raw_lane = lane;
  if (key->is_async)
    thread->lane.name = sl_id_to_text (objects->trace->tables.strings, key->tid);
  else
    thread->id = sl_id_to_text (objects->trace->tables.strings, key->tid);
  g_ptr_array_add (thread->process->threads, thread);
  objects->threads[lane] = thread;
}

static gboolean
has_value (const SlVector *samples)
{
  for (gsize i = 0; i < samples->len; i++)
    if (!isnan (sl_vector_at (samples, SlSample, i).value))
      return TRUE;
  return FALSE;
}

static void
add_counter (SlObjects *objects, guint32 series)
{
  SlVector *samples = &sl_vector_at (&objects->builder->series, SlVector, series);
  SlCounter *counter;

  if (!has_value (samples))
    return;
  counter = g_object_new (SL_TYPE_COUNTER, NULL);
  counter->key = sl_table_get (objects->trace->tables.series, SlSeriesKey, series);
  counter->process =
      sl_objects_find_process (objects, counter->key->group, counter->key->pid, TRUE);
  counter->name = sl_trace_get_string (objects->trace, counter->key->name);
  counter->series = sl_trace_get_string (objects->trace, counter->key->series);
  counter->samples = *samples;
  *samples = (SlVector){ 0 };
  g_ptr_array_add (counter->process->counters, counter);
}

static void
set_name (SlLane *lane, SlTrace *trace, const SlMeta *meta)
{
  const char *text = sl_trace_get_string (trace, (guint32) meta->value);

  g_free (lane->name);
  lane->name = *text != '\0' ? g_strdup (text) : NULL;
  lane->named_by = meta->part;
}

static void
apply_to_thread (SlThread *thread, SlTrace *trace, const SlMeta *meta)
{
  if (thread != NULL && meta->kind == SL_META_THREAD_NAME)
    set_name (&thread->lane, trace, meta);
  else if (thread != NULL && meta->kind == SL_META_THREAD_SORT_INDEX)
    thread->sort_index = meta->value;
}

static void
apply_meta (SlObjects *objects, const SlMeta *meta)
{
  SlTrace *trace = objects->trace;
  const SlLaneKey *key = sl_table_get (trace->tables.lanes, SlLaneKey, meta->lane);
  SlProcess *process = sl_objects_find_process (objects, key->group, key->pid, FALSE);
  guint32 offshoot = sl_builder_get_lane (objects->builder, meta->lane)->offshoot;

  if (process != NULL && process->system_group != SL_GROUP_NONE)
    return;
  apply_to_thread (objects->threads[meta->lane], trace, meta);
  if (offshoot != 0)
    apply_to_thread (objects->threads[offshoot], trace, meta);
  if (process != NULL && meta->kind == SL_META_PROCESS_NAME)
    set_name (&process->lane, trace, meta);
  else if (process != NULL && meta->kind == SL_META_PROCESS_LABELS)
    process->labels = sl_trace_get_string (trace, (guint32) meta->value);
  else if (process != NULL && meta->kind == SL_META_PROCESS_SORT_INDEX)
    process->sort_index = meta->value;
}

static int
compare_processes (gconstpointer a, gconstpointer b, gpointer strings)
{
  const SlProcess *one = *(SlProcess *const *) a;
  const SlProcess *other = *(SlProcess *const *) b;

  if (one->group != other->group)
    return SL_COMPARE (one->group, other->group);
  if (one->sort_index != other->sort_index)
    return SL_COMPARE (one->sort_index, other->sort_index);
  if (one->is_launched != other->is_launched)
    return one->is_launched ? -1 : 1;
  if (one->marked_time != other->marked_time)
    return SL_COMPARE (other->marked_time, one->marked_time);
  return sl_id_compare (strings, one->pid, other->pid);
}

static gboolean
is_main_task (const SlThread *thread)
{
  return thread->task != NULL && thread->tid == thread->process->pid;
}

static int
compare_threads (gconstpointer a, gconstpointer b, gpointer strings)
{
  SlThread *one = *(SlThread *const *) a;
  SlThread *other = *(SlThread *const *) b;

  if (one->is_async != other->is_async)
    return one->is_async ? 1 : -1;
  if (one->sort_index != other->sort_index)
    return SL_COMPARE (one->sort_index, other->sort_index);
  if (is_main_task (one) != is_main_task (other))
    return is_main_task (one) ? -1 : 1;
  if (one->marked_time != other->marked_time)
    return SL_COMPARE (other->marked_time, one->marked_time);
  if (one->tid == other->tid)
    return SL_COMPARE (one->lane.role == NULL, other->lane.role == NULL);
  return sl_id_compare (strings, one->tid, other->tid);
}

static int
compare_counter_identity (const SlCounter *one, const SlCounter *other, const SlInterner *strings)
{
  int order = sl_natural_compare (one->name, other->name);

  if (order == 0)
    order = SL_COMPARE (one->key->has_id, other->key->has_id);
  return order != 0 ? order : sl_id_compare (strings, one->key->id, other->key->id);
}

static int
compare_counters (gconstpointer a, gconstpointer b, gpointer strings)
{
  const SlCounter *one = *(SlCounter *const *) a;
  const SlCounter *other = *(SlCounter *const *) b;
  int order = compare_counter_identity (one, other, strings);

  return order != 0 ? order : sl_natural_compare (one->series, other->series);
}

static char *
make_counter_title (const GPtrArray *counters, guint index, const SlInterner *strings)
{
  const SlCounter *counter = counters->pdata[index];
  GString *title = g_string_new (counter->name);
  gboolean has_sibling =
      (index > 0 && compare_counter_identity (counter, counters->pdata[index - 1], strings) == 0) ||
      (index + 1 < counters->len &&
       compare_counter_identity (counter, counters->pdata[index + 1], strings) == 0);

  if (counter->process->system_group == SL_GROUP_CPU_COUNTERS)
    g_string_printf (title,
                     g_str_equal (counter->name, SL_CPU_IDLE) ? _ ("CPU %u idle state")
                                                              : _ ("CPU %u, kHz"),
                     (guint) counter->key->id);
  else if (counter->key->has_id)
    {
      g_autofree char *id = sl_id_to_text (strings, counter->key->id);

      g_string_append_printf (title, " [%s]", id);
    }
  if (has_sibling || title->len == 0)
    g_string_append_printf (title, "%s%s", title->len > 0 ? ": " : "", counter->series);
  return g_string_free (title, FALSE);
}

void
sl_thread_complete_name (SlThread *thread)
{
  SlLane *lane = &thread->lane;

  if (lane->name == NULL && sl_id_text_is_number (thread->id))
    lane->name = g_strdup_printf (_ ("Thread %s"), thread->id);
  else if (lane->name == NULL)
    lane->name = g_strdup (thread->id);
  if (lane->role != NULL && lane->role->title != NULL)
    {
      g_autofree char *trimmed = g_strchomp (g_strdup (lane->name));

      thread->own_name = lane->name;
      lane->name = g_strdup_printf (_ (lane->role->title), trimmed);
    }
}

static void
arrange_process (SlTrace *trace, SlProcess *process)
{
  SlInterner *strings = trace->tables.strings;

  if (process->lane.name == NULL && sl_id_text_is_number (process->id))
    process->lane.name = g_strdup_printf (_ ("Process %s"), process->id);
  else if (process->lane.name == NULL)
    process->lane.name = g_strdup (process->id);

  g_ptr_array_sort_with_data (process->counters, compare_counters, strings);
  for (guint i = 0; i < process->counters->len; i++)
    {
      SlCounter *counter = process->counters->pdata[i];

      counter->lane.name = make_counter_title (process->counters, i, strings);
      counter->index = trace->counters->len;
      g_ptr_array_add (trace->counters, counter);
      sl_lane_adopt (&process->lane, &counter->lane);
    }

  g_ptr_array_sort_with_data (process->threads, compare_threads, strings);
  for (guint i = 0; i < process->threads->len; i++)
    {
      SlThread *thread = process->threads->pdata[i];

      sl_thread_complete_name (thread);
      thread->index = trace->threads->len;
      g_ptr_array_add (trace->threads, thread);
      sl_lane_adopt (&process->lane, &thread->lane);
    }
}

static void
mark_silent_threads (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < trace->parts->len; i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      if (part->producer->shows_silent_threads)
        g_hash_table_add (groups, GUINT_TO_POINTER (part->placement.group));
    }
  for (gsize i = 0; i < self->metas.len; i++)
    {
      const SlMeta *meta = &sl_vector_at (&self->metas, SlMeta, i);
      guint group = sl_table_get (trace->tables.lanes, SlLaneKey, meta->lane)->group;
      SlRawLane *lane = sl_builder_get_lane (self, meta->lane);

      lane->is_shown_empty |= meta->kind == SL_META_THREAD_NAME &&
                              g_hash_table_contains (groups, GUINT_TO_POINTER (group));
    }
}

void
sl_builder_make_objects (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  g_autoptr (SlInterner) process_keys = sl_interner_new ();
  g_autofree SlThread **threads =
      g_new0 (SlThread *, sl_interner_get_count (trace->tables.lanes) + 1);
  SlObjects objects = { self, trace, process_keys, threads };

  mark_silent_threads (self);
  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      const SlRawLane *lane = sl_builder_get_lane (self, i);

      if (lane->is_shown_empty || !sl_range_is_empty (lane->extent))
        add_thread (&objects, i);
    }
  for (guint32 i = 0; i < self->series.len; i++)
    add_counter (&objects, i);
  sl_objects_find_sampled (&objects);
  sl_objects_find_homes (&objects);
  for (gsize i = 0; i < self->metas.len; i++)
    apply_meta (&objects, &sl_vector_at (&self->metas, SlMeta, i));

  sl_objects_add_tasks (&objects);

  g_ptr_array_sort_with_data (trace->processes, compare_processes, trace->tables.strings);
  for (guint i = 0; i < trace->processes->len; i++)
    arrange_process (trace, trace->processes->pdata[i]);
}
