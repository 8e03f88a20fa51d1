#include "filter/sl-sweep.h"

#include "base/sl-parallel.h"
#include "base/sl-sort.h"

#define TEXT_PER_SHARE (4 << 20)

typedef struct
{
  SlTrace *trace;
  const guint64 *order;
  gsize count;
  gsize n_shares;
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
  gsize last = (share + 1) * sweep->count / sweep->n_shares;

  sweeper.worker = worker;
  for (gsize i = share * sweep->count / sweep->n_shares;
       i < last && !sl_job_is_cancelled (sweep->job); i++)
    {
      __builtin_prefetch (&spans[(SlItem) sweep->order[MIN (i + 4, last - 1)]].parent);
      sweep->func (&sweeper, (SlItem) sweep->order[i], sweep->data);
    }
}

static guint64 *
dup_order (SlTrace *trace, const SlItemSet *within, gsize *count)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem n_items = sl_trace_get_first_state (trace);
  g_autofree gint64 *sources = sl_alloc_array (n_items, sizeof (gint64));
  g_autofree SlItem *items = within != NULL ? g_new (SlItem, n_items) : NULL;
  guint64 *order;

  *count = 0;
  for (SlItem item = 0; item < n_items; item++)
    if (sl_item_set_has (within, item))
      {
        if (items != NULL)
          items[*count] = item;
        sources[(*count)++] = (gint64) spans[item].source;
      }
  order = sl_sort_order (sources, *count, sizeof *sources, NULL, NULL);
  for (gsize i = 0; items != NULL && i < *count; i++)
    order[i] = items[(guint32) order[i]];
  return order;
}

guint64 *
sl_sweep_dup_order (SlTrace *trace)
{
  return dup_order (trace, NULL, &(gsize){ 0 });
}

gboolean
sl_sweep (SlTrace *trace,
          const SlItemSet *within,
          SlSweepFunc func,
          gpointer data,
          SlJob *job,
          GError **error)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  const SlPart *last = parts->pdata[parts->len - 1];
  gsize n_shares = (last->source + last->length) / TEXT_PER_SHARE + 1;
  gsize count;
  g_autofree guint64 *order = dup_order (trace, within, &count);

  sl_parallel_for (n_shares, sweep_share,
                   &(Sweep){ trace, order, count, n_shares, func, data, job });
  return sl_job_check (job, error);
}
