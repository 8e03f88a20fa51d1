#include "filter/sl-sweep.h"

#include "base/sl-parallel.h"
#include "base/sl-sort.h"

#define ITEMS_PER_SHARE 32768

typedef struct
{
  SlTrace *trace;
  const guint64 *order;
  SlSweepFunc func;
  gpointer data;
  SlJob *job;
} Sweep;

SlSweeper
sl_sweeper_new (SlTrace *trace)
{
  return (SlSweeper){ trace, sl_event_reader_new (trace), sl_event_reader_new (trace), 0 };
}

void
sl_sweeper_clear (SlSweeper *self)
{
  g_clear_pointer (&self->begins, sl_event_reader_free);
  g_clear_pointer (&self->ends, sl_event_reader_free);
}

static void
sweep_share (gsize share, guint worker, gpointer data)
{
  const Sweep *sweep = data;
  const SlSpan *spans = sl_trace_get_spans (sweep->trace);
  g_auto (SlSweeper) sweeper = sl_sweeper_new (sweep->trace);
  gsize last = MIN ((share + 1) * ITEMS_PER_SHARE, sl_trace_get_first_state (sweep->trace));

  sweeper.worker = worker;
  for (gsize i = share * ITEMS_PER_SHARE; i < last && !sl_job_is_cancelled (sweep->job); i++)
    {
      __builtin_prefetch (&spans[(SlItem) sweep->order[MIN (i + 4, last - 1)]].parent);
      sweep->func (&sweeper, (SlItem) sweep->order[i], sweep->data);
    }
}

guint64 *
sl_sweep_dup_order (SlTrace *trace)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem count = sl_trace_get_first_state (trace);
  g_autofree gint64 *sources = sl_alloc_array (count, sizeof (gint64));

  for (SlItem item = 0; item < count; item++)
    sources[item] = (gint64) spans[item].source;
  return sl_sort_order (sources, count, sizeof *sources, NULL, NULL);
}

gboolean
sl_sweep (SlTrace *trace, SlSweepFunc func, gpointer data, SlJob *job, GError **error)
{
  g_autofree guint64 *order = sl_sweep_dup_order (trace);

  sl_parallel_for (sl_trace_get_first_state (trace) / ITEMS_PER_SHARE + 1, sweep_share,
                   &(Sweep){ trace, order, func, data, job });
  return sl_job_check (job, error);
}
