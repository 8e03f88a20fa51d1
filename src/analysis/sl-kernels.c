#include "analysis/sl-kernels.h"

#include <math.h>

#include "base/sl-sort.h"
#include "model/sl-coverage.h"
#include "producers/sl-producers.h"
#include "report/sl-figures.h"

#define MAX_GROUPS 12
#define MIN_GROUP_FACTOR 1.02
#define MIN_CALLS_FOR_WARM_UP 4
#define WARM_UP_FACTOR 1.1

static gint64
get_length (const SlSpan *call)
{
  return call->end - call->start;
}

/* The nearest rank, as in the statistics. */
static gint64
find_percentile (const SlSpan *calls, gsize count, guint percent)
{
  g_autofree gint64 *lengths = g_new (gint64, count);

  for (gsize i = 0; i < count; i++)
    lengths[i] = get_length (&calls[i]);
  return sl_select_rank (lengths, count, (count * percent + 99) / 100 - 1);
}

static void
measure_calls (SlKernel *kernel, const SlSpan *calls, const SlItem *items, SlAxis axis)
{
  kernel->slowest = kernel->first_call;
  kernel->first = kernel->min = kernel->max = get_length (calls);
  for (guint32 i = 0; i < kernel->count; i++)
    {
      gint64 length = get_length (&calls[i]);

      if (length > kernel->max)
        kernel->slowest = items[i];
      kernel->total += length;
      kernel->min = MIN (kernel->min, length);
      kernel->max = MAX (kernel->max, length);
    }
  kernel->mean = sl_mean_between (axis, kernel->total, kernel->count, kernel->min, kernel->max);
  kernel->steady = kernel->median = find_percentile (calls, kernel->count, 50);
}

/* The second half of the calls shows what is usual. */
static void
find_warm_up (SlKernel *kernel, const SlSpan *calls)
{
  gsize half = kernel->count / 2;
  double limit;

  if (kernel->count < MIN_CALLS_FOR_WARM_UP)
    return;
  limit = WARM_UP_FACTOR * (double) find_percentile (calls + half, kernel->count - half, 90);
  while (kernel->n_warm_up < half && (double) get_length (&calls[kernel->n_warm_up]) > limit)
    kernel->n_warm_up++;
  kernel->steady =
      find_percentile (calls + kernel->n_warm_up, kernel->count - kernel->n_warm_up, 50);
}

/* The groups are bins that grow by one factor, without the empty ones. */
static GArray *
group_calls (const SlKernel *kernel, const SlSpan *calls, const SlItem *items)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (SlCallGroup));
  SlCallGroup bins[MAX_GROUPS] = { 0 };
  double lowest = log ((double) kernel->min + 1);
  double width =
      MAX ((log ((double) kernel->max + 1) - lowest) / MAX_GROUPS, log (MIN_GROUP_FACTOR));

  for (guint32 i = 0; i < kernel->count; i++)
    {
      gint64 length = get_length (&calls[i]);
      double place = (log ((double) length + 1) - lowest) / width;
      SlCallGroup *bin = &bins[(int) CLAMP (place, 0, MAX_GROUPS - 1)];

      if (bin->count++ == 0)
        *bin = (SlCallGroup){ length, length, 1, items[i] };
      bin->min = MIN (bin->min, length);
      bin->max = MAX (bin->max, length);
    }
  for (guint i = 0; i < MAX_GROUPS; i++)
    if (bins[i].count > 0)
      g_array_append_val (groups, bins[i]);
  return groups;
}

static int
longer_signal_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlSignal *) b)->time, ((const SlSignal *) a)->time);
}

static GArray *
measure_signals (SlTrace *trace,
                 SlProcess *tile,
                 SlRange range,
                 const SlVector *calls,
                 const SlVector *pauses)
{
  const GPtrArray *threads = sl_process_get_threads (tile);
  GArray *signals = g_array_new (FALSE, FALSE, sizeof (SlSignal));
  g_auto (SlVector) raised = { 0 };

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_holds_work (threads->pdata[i]))
      {
        SlSignal signal = { .thread = threads->pdata[i] };

        sl_coverage_of_thread (&raised, trace, signal.thread, range, NULL);
        signal.time = sl_coverage_get_overlap (&raised, calls);
        signal.between = sl_coverage_get_overlap (&raised, pauses);
        signal.total = sl_coverage_get_length (&raised);
        g_array_append_val (signals, signal);
      }
  g_array_sort (signals, longer_signal_first);
  return signals;
}

static void
measure_pauses_and_signals (SlKernel *kernel, SlTrace *trace, const SlItem *items, SlRange range)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_auto (SlVector) during = { 0 };
  g_auto (SlVector) pauses = { 0 };

  for (gsize i = 0; i < kernel->count; i++)
    {
      const SlSpan *call = &spans[items[i]];
      SlRange pause = { call[i > 0 ? -1 : 0].end, call->start };

      *sl_vector_push (&during, SlRange) = (SlRange){ call->start, call->end };
      if (i == 0)
        continue;
      *sl_vector_push (&pauses, SlRange) = pause;
      kernel->between += pause.end - pause.start;
      if (pause.end - pause.start > kernel->longest_pause.end - kernel->longest_pause.start)
        kernel->longest_pause = pause;
    }
  kernel->signals = measure_signals (trace, kernel->process, range, &during, &pauses);
}

/* Of calls that a filter chose, the pauses are those just before them. */
static void
add_kernel (GArray *kernels, SlTrace *trace, SlThread *lane, SlScope scope)
{
  const SlRows *rows = sl_thread_get_rows (lane);
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  SlKernel kernel = { sl_thread_get_process (lane), .length = range.end - range.start };
  g_auto (SlVector) calls = { 0 };
  g_auto (SlVector) items = { 0 };
  SlItem item;
  SlItem last;

  for (sl_rows_find_in_range (rows, spans, 0, range, &item, &last); item < last; item++)
    {
      if (!sl_item_set_has (scope.items, item))
        continue;
      kernel.in_kernel += sl_span_get_clipped_duration (&spans[item], range);
      if (sl_span_is_cut (&spans[item], range))
        continue;
      *sl_vector_push (&calls, SlSpan) = spans[item];
      *sl_vector_push (&items, SlItem) = item;
    }
  if ((kernel.count = (guint32) calls.len) == 0)
    return;
  kernel.first_call = sl_vector_at (&items, SlItem, 0);
  measure_calls (&kernel, calls.data, items.data, sl_trace_get_axis (trace));
  if (kernel.first_call == rows->first && scope.items == NULL)
    find_warm_up (&kernel, calls.data);
  kernel.groups = group_calls (&kernel, calls.data, items.data);
  measure_pauses_and_signals (&kernel, trace, items.data, range);
  g_array_append_val (kernels, kernel);
}

static void
clear_kernel (gpointer kernel)
{
  g_array_unref (((SlKernel *) kernel)->signals);
  g_array_unref (((SlKernel *) kernel)->groups);
}

GArray *
sl_kernels_find (SlTrace *trace, SlScope scope, SlJob *job)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_autoptr (GArray) kernels = g_array_new (FALSE, FALSE, sizeof (SlKernel));

  g_array_set_clear_func (kernels, clear_kernel);
  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (job); i++)
    if (sl_lane_get_role (threads->pdata[i]) == &sl_role_kernel_calls &&
        sl_lane_set_has_process (scope.lanes, sl_thread_get_process (threads->pdata[i])))
      add_kernel (kernels, trace, threads->pdata[i], scope);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&kernels);
}

GArray *
sl_kernels_measure_call (SlTrace *trace, SlItem call)
{
  SlRange range = { sl_trace_get_spans (trace)[call].start, sl_trace_get_spans (trace)[call].end };

  return measure_signals (trace, sl_thread_get_process (sl_trace_get_thread_of (trace, call)),
                          range, &(SlVector){ &range, 1, 1 }, &(SlVector){ 0 });
}
