#include "analysis/sl-kernels.h"

#include "base/sl-sort.h"
#include "model/sl-coverage.h"
#include "report/sl-figures.h"

typedef struct
{
  gint64 time;
  guint64 source;
  gboolean is_start;
} Marker;

/* The string numbers of the markers' names, today's and the older. */
typedef struct
{
  guint32 starts[2];
  guint32 ends[2];
} MarkerNames;

static guint32
find_name (SlTrace *trace, const char *name)
{
  guint32 number;

  return sl_trace_find_string (trace, name, &number) ? number : G_MAXUINT32;
}

static void
collect_markers (SlTrace *trace, const SlRows *rows, const MarkerNames *names, SlVector *markers)
{
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      const SlSpan *span = &sl_trace_get_spans (trace)[item];
      gboolean is_start = span->name == names->starts[0] || span->name == names->starts[1];

      if (is_start || span->name == names->ends[0] || span->name == names->ends[1])
        *sl_vector_push (markers, Marker) = (Marker){ span->start, span->source, is_start };
    }
}

static int
in_file_order (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const Marker *) a)->source, ((const Marker *) b)->source);
}

static void
pair_markers (SlVector *markers, SlRange range, SlVector *calls)
{
  const Marker *open = NULL;

  sl_sort_records (markers->data, markers->len, sizeof (Marker), in_file_order);
  for (gsize i = 0; i < markers->len; i++)
    {
      const Marker *marker = &sl_vector_at (markers, Marker, i);

      if (open == NULL && marker->is_start)
        open = marker;
      else if (open != NULL && !marker->is_start)
        {
          if (open->time >= range.start && marker->time <= range.end)
            *sl_vector_push (calls, SlRange) = (SlRange){ open->time, marker->time };
          open = NULL;
        }
    }
}

static void
measure_calls (SlKernel *kernel, const SlVector *calls, SlAxis axis)
{
  const SlRange *all = calls->data;

  kernel->count = calls->len;
  kernel->slowest = all[0];
  kernel->first = kernel->min = kernel->max = all[0].end - all[0].start;
  for (gsize i = 0; i < calls->len; i++)
    {
      gint64 duration = all[i].end - all[i].start;

      if (duration > kernel->max)
        kernel->slowest = all[i];
      kernel->total += duration;
      kernel->min = MIN (kernel->min, duration);
      kernel->max = MAX (kernel->max, duration);
    }
  kernel->mean = sl_mean (axis, kernel->total, kernel->count);
}

static int
longer_signal_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlSignal *) b)->time, ((const SlSignal *) a)->time);
}

static GArray *
measure_signals (SlTrace *trace, const GPtrArray *threads, SlVector *calls)
{
  GArray *signals = g_array_new (FALSE, FALSE, sizeof (SlSignal));
  g_auto (SlVector) raised = { 0 };

  sl_coverage_unite (calls);
  for (guint i = 0; i < threads->len; i++)
    {
      SlSignal signal = { .thread = threads->pdata[i] };

      sl_coverage_of_thread (&raised, trace, signal.thread, SL_RANGE_ALL);
      signal.time = sl_coverage_get_overlap (&raised, calls);
      g_array_append_val (signals, signal);
    }
  g_array_sort (signals, longer_signal_first);
  return signals;
}

static void
add_kernel (GArray *kernels,
            SlTrace *trace,
            SlProcess *process,
            const MarkerNames *names,
            SlRange range)
{
  const GPtrArray *threads = sl_process_get_threads (process);
  SlKernel kernel = { .process = process };
  g_auto (SlVector) markers = { 0 };
  g_auto (SlVector) calls = { 0 };

  for (guint i = 0; i < threads->len; i++)
    collect_markers (trace, sl_thread_get_rows (threads->pdata[i]), names, &markers);
  pair_markers (&markers, range, &calls);
  if (calls.len == 0)
    return;
  measure_calls (&kernel, &calls, sl_trace_get_axis (trace));
  kernel.signals = measure_signals (trace, threads, &calls);
  g_array_append_val (kernels, kernel);
}

static void
clear_kernel (gpointer kernel)
{
  g_array_unref (((SlKernel *) kernel)->signals);
}

GArray *
sl_kernels_find (SlTrace *trace, SlRange range, SlJob *job)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);
  g_autoptr (GArray) kernels = g_array_new (FALSE, FALSE, sizeof (SlKernel));
  MarkerNames names = {
    { find_name (trace, "INSTR_EVENT_0"), find_name (trace, "Event0") },
    { find_name (trace, "INSTR_EVENT_1"), find_name (trace, "Event1") },
  };

  g_array_set_clear_func (kernels, clear_kernel);
  for (guint i = 0; i < processes->len && !sl_job_is_cancelled (job); i++)
    add_kernel (kernels, trace, processes->pdata[i], &names, range);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&kernels);
}
