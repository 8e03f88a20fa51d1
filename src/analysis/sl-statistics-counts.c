#include <math.h>

#include "analysis/sl-statistics.h"
#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

static void
count_items (const SlSpan *spans, const SlRows *rows, SlScope scope, SlCounts *counts)
{
  const SlSpan *end = spans + rows->first + rows->n_intervals + rows->n_instants;

  for (const SlSpan *span = spans + rows->first; span < end; span++)
    if (sl_span_reaches (span, scope.range) &&
        sl_item_set_has (scope.items, (SlItem) (span - spans)))
      {
        counts->instants += (span->flags & SL_SPAN_INSTANT) != 0;
        counts->intervals += (span->flags & SL_SPAN_INSTANT) == 0;
        counts->unfinished += (span->flags & SL_SPAN_UNFINISHED) != 0;
      }
}

static guint64
count_samples (SlCounter *counter, SlRange range)
{
  gsize length;
  const SlSample *samples = sl_counter_get_samples (counter, &length);
  guint64 count = 0;

  for (gsize i = 0; i < length; i++)
    count += !isnan (samples[i].value) && sl_range_contains (range, samples[i].time);
  return count;
}

static guint64
count_flows (SlTrace *trace, SlScope scope)
{
  gsize length;
  const SlFlow *flows = sl_trace_get_flows (trace, &length);
  guint64 count = 0;

  for (gsize i = 0; i < length; i++)
    count += sl_flow_reaches (&flows[i], scope.range) &&
             sl_scope_admits (scope, trace, flows[i].from) &&
             sl_scope_admits (scope, trace, flows[i].to);
  return count;
}

static guint64
count_stack_samples (SlTrace *trace, SlScope scope)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  guint64 sum = 0;

  for (guint i = 0; i < threads->len; i++)
    {
      gsize count = 0;
      const SlStackSample *samples =
          sl_lane_set_has (scope.lanes, threads->pdata[i])
              ? sl_thread_find_stack_samples (threads->pdata[i], scope.range, &count)
              : NULL;

      for (gsize k = 0; k < count; k++)
        sum += sl_item_set_has (scope.items, samples[k].leaf) != FALSE;
    }
  return sum;
}

static SlCounts
leave_out_results (SlCounts counts, SlProcess *results)
{
  const GPtrArray *lanes = results != NULL ? sl_lane_get_children (SL_LANE (results)) : NULL;

  for (guint i = 0; lanes != NULL && i < lanes->len; i++)
    if (SL_IS_THREAD (lanes->pdata[i]))
      {
        counts.intervals -= sl_thread_get_rows (lanes->pdata[i])->n_intervals;
        counts.instants -= sl_thread_get_rows (lanes->pdata[i])->n_instants;
      }
    else
      counts.counter_samples -= count_samples (lanes->pdata[i], SL_RANGE_ALL);
  return counts;
}

SlCounts
sl_statistics_count (SlTrace *trace, SlScope scope)
{
  SlCounts counts = *sl_trace_get_counts (trace);
  SlRange whole = sl_trace_get_range (trace);
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const GPtrArray *counters = sl_trace_get_counters (trace);

  if (scope.lanes == NULL && scope.items == NULL && scope.range.start <= whole.start &&
      scope.range.end >= whole.end)
    return leave_out_results (counts, sl_trace_find_results (trace));
  counts.intervals = counts.unfinished = counts.instants = counts.counter_samples = 0;
  counts.flows = count_flows (trace, scope);
  counts.stack_samples = count_stack_samples (trace, scope);
  for (guint i = 0; i < threads->len; i++)
    if (sl_scope_has_intervals_of (scope, threads->pdata[i]))
      count_items (sl_trace_get_spans (trace), sl_thread_get_rows (threads->pdata[i]), scope,
                   &counts);
  for (guint i = 0; i < counters->len; i++)
    if (sl_lane_set_has (scope.lanes, counters->pdata[i]))
      counts.counter_samples += count_samples (counters->pdata[i], scope.range);
  return counts;
}

/* One thread may have several lanes. */
static guint
hash_thread (gconstpointer lane)
{
  return g_direct_hash (sl_thread_get_process ((SlThread *) lane)) ^
         g_str_hash (sl_thread_get_id ((SlThread *) lane));
}

static gboolean
are_one_thread (gconstpointer one, gconstpointer other)
{
  return sl_thread_get_process ((SlThread *) one) == sl_thread_get_process ((SlThread *) other) &&
         g_str_equal (sl_thread_get_id ((SlThread *) one), sl_thread_get_id ((SlThread *) other));
}

static gboolean
is_thread (SlThread *lane)
{
  SlSystemGroup group = sl_process_get_system_group (sl_thread_get_process (lane));

  return sl_thread_get_id (lane) != NULL && !sl_thread_is_strip (lane) && group != SL_GROUP_CPUS &&
         group != SL_GROUP_KERNEL_EVENTS;
}

SlLaneCounts
sl_statistics_count_lanes (SlTrace *trace, SlLaneSet *lanes)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_thread, are_one_thread);
  SlLaneCounts counts = {
    .lanes = lanes != NULL ? g_hash_table_size (lanes)
                           : threads->len + sl_trace_get_counters (trace)->len,
  };

  for (guint i = 0; i < processes->len; i++)
    counts.processes += sl_lane_set_has_process (lanes, processes->pdata[i]) &&
                        sl_process_get_system_group (processes->pdata[i]) == SL_GROUP_NONE;
  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_set_has (lanes, threads->pdata[i]) && is_thread (threads->pdata[i]))
      counts.threads += g_hash_table_add (seen, threads->pdata[i]) != FALSE;
  return counts;
}
