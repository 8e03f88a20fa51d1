#include "analysis/system/sl-cpu-use.h"

#include "analysis/sl-ranking.h"
#include "base/sl-sort.h"

static int
longer_first (gconstpointer a, gconstpointer b)
{
  const SlCpuWait *one = a;
  const SlCpuWait *other = b;
  int order = SL_COMPARE (other->range.end - other->range.start, one->range.end - one->range.start);

  return order != 0 ? order : SL_COMPARE (one->item, other->item);
}

static int
busier_first (gconstpointer a, gconstpointer b)
{
  const SlTaskUse *one = a;
  const SlTaskUse *other = b;
  int order = SL_COMPARE (other->by_state[SL_STATE_RUNNING], one->by_state[SL_STATE_RUNNING]);

  return order != 0 ? order : SL_COMPARE (one->task->tid, other->task->tid);
}

static int
busier_cpu_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlCpuLoad *) b)->busy, ((const SlCpuLoad *) a)->busy);
}

void
sl_task_find_states (const SlTask *task, SlRange range, SlItem *first, SlItem *last)
{
  sl_rows_find_in_range (sl_thread_get_rows (task->states),
                         sl_trace_get_spans (sl_lane_get_trace (SL_LANE (task->states))), 0, range,
                         first, last);
}

static void
add_thread (SlCpuUse *self, SlTrace *trace, const SlTask *task, SlScope scope, SlRanking *waits)
{
  SlRange range = scope.range;
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlTaskUse use = { task, .longest_run = SL_NO_ITEM };
  gint64 longest = -1;
  SlItem item;
  SlItem last;

  for (sl_task_find_states (task, range, &item, &last); item < last; item++)
    {
      SlThreadState state = sl_trace_get_state (trace, item);
      SlRange inside = sl_range_clip ((SlRange){ spans[item].start, spans[item].end }, range);

      if (!sl_item_set_has (scope.items, item))
        continue;
      use.by_state[state] += inside.end - inside.start;
      if (state == SL_STATE_RUNNING && inside.end - inside.start > longest)
        {
          longest = inside.end - inside.start;
          use.longest_run = item;
        }
      if (state == SL_STATE_RUNNABLE && inside.end > inside.start)
        {
          sl_ranking_offer (waits, &(SlCpuWait){ item, inside });
          self->n_waits++;
        }
    }
  if (use.by_state[SL_STATE_RUNNING] + use.by_state[SL_STATE_RUNNABLE] +
          use.by_state[SL_STATE_BLOCKED] >
      0)
    g_array_append_val (self->threads, use);
}

static void
sum_processes (SlCpuUse *self)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->threads->len; i++)
    {
      const SlTaskUse *thread = &g_array_index (self->threads, SlTaskUse, i);
      char *key = g_strdup_printf ("%u/%u", thread->task->group, thread->task->written_pid);
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));

      if (place == 0)
        place = g_array_append_vals (self->processes, thread, 1)->len;
      else
        for (SlThreadState state = 0; state < SL_N_THREAD_STATES; state++)
          g_array_index (self->processes, SlTaskUse, place - 1).by_state[state] +=
              thread->by_state[state];
      g_hash_table_insert (places, key, GUINT_TO_POINTER (place));
    }
  g_array_sort (self->processes, busier_first);
}

static void
add_cpu (SlCpuUse *self, SlTrace *trace, SlThread *lane, SlScope scope)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  const SlRows *rows = sl_thread_get_rows (lane);
  SlRange recorded = sl_range_clip (scope.range, sl_cpu_get_recorded (lane));
  SlCpuLoad load = { .lane = lane };
  SlItem item;
  SlItem last;

  for (sl_rows_find_in_range (rows, spans, 0, scope.range, &item, &last); item < last; item++)
    if (sl_item_set_has (scope.items, item))
      {
        load.busy += sl_span_get_clipped_duration (&spans[item], scope.range);
        load.n_slices++;
      }
  load.recorded = MAX (sl_range_is_empty (recorded) ? 0 : recorded.end - recorded.start, load.busy);
  if (scope.items == NULL ? load.recorded > 0 : load.n_slices > 0)
    g_array_append_val (self->cpus, load);
}

SlCpuUse *
sl_cpu_use_new (SlTrace *trace, SlScope scope, guint max_waits, SlJob *job)
{
  g_autoptr (SlCpuUse) self = g_new0 (SlCpuUse, 1);
  const GPtrArray *cpus = sl_trace_get_cpus (trace);
  g_auto (SlRanking) waits;
  gsize count;
  const SlTask *tasks = sl_trace_get_tasks (trace, &count);

  sl_ranking_init (&waits, sizeof (SlCpuWait), max_waits, longer_first);
  self->threads = g_array_new (FALSE, FALSE, sizeof (SlTaskUse));
  self->processes = g_array_new (FALSE, FALSE, sizeof (SlTaskUse));
  self->cpus = g_array_new (FALSE, FALSE, sizeof (SlCpuLoad));
  for (const SlTask *task = tasks; task < tasks + count && !sl_job_is_cancelled (job); task++)
    if (task->states != NULL &&
        (sl_lane_set_has (scope.lanes, task->states) || sl_lane_set_has (scope.lanes, task->work)))
      add_thread (self, trace, task, scope, &waits);
  g_array_sort (self->threads, busier_first);
  sum_processes (self);
  for (guint i = 0; i < cpus->len; i++)
    if (sl_lane_set_has (scope.lanes, cpus->pdata[i]))
      add_cpu (self, trace, cpus->pdata[i], scope);
  g_array_sort (self->cpus, busier_cpu_first);
  self->waits = g_array_ref (sl_ranking_settle (&waits));
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&self);
}

void
sl_cpu_use_free (SlCpuUse *self)
{
  g_array_unref (self->threads);
  g_array_unref (self->processes);
  g_array_unref (self->cpus);
  g_array_unref (self->waits);
  g_free (self);
}
