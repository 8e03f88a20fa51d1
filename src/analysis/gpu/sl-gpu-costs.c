#include "analysis/gpu/sl-gpu-run.h"
#include "base/sl-sort.h"

/* Puts the time of devices down to operators, kernels and what the host does. */

typedef struct
{
  SlTrace *trace;
  GArray *costs;
  guint32 *places; /* by name, and one too high */
} Ledger;

static Ledger
ledger_new (SlTrace *trace)
{
  return (Ledger){ trace, g_array_new (FALSE, FALSE, sizeof (SlGpuCost)),
                   g_new0 (guint32, sl_trace_get_n_strings (trace)) };
}

static SlGpuCost *
find_cost (Ledger *self, guint32 name)
{
  if (self->places[name] == 0)
    self->places[name] =
        g_array_append_vals (self->costs,
                             &(SlGpuCost){ name, .longest = SL_NO_ITEM, .longest_time = -1 }, 1)
            ->len;
  return &g_array_index (self->costs, SlGpuCost, self->places[name] - 1);
}

static void
book (Ledger *self, guint32 name, SlItem item, SlItem work, gint64 time)
{
  SlGpuCost *cost = find_cost (self, name);

  cost->count++;
  cost->time += time;
  if (time > cost->longest_time)
    {
      cost->longest = item;
      cost->longest_work = work;
      cost->longest_time = time;
    }
}

static int
larger_first (gconstpointer a, gconstpointer b, gpointer trace)
{
  const SlGpuCost *one = a;
  const SlGpuCost *other = b;
  int order = SL_COMPARE (other->time, one->time);

  return order != 0 ? order
                    : strcmp (sl_trace_get_string (trace, one->name),
                              sl_trace_get_string (trace, other->name));
}

static GArray *
ledger_close (Ledger *self)
{
  g_free (self->places);
  g_array_sort_with_data (self->costs, larger_first, self->trace);
  return self->costs;
}

static GArray *
sum_work (const SlGpuRun *run, gboolean by_operator)
{
  const SlSpan *spans = sl_trace_get_spans (run->trace);
  Ledger ledger = ledger_new (run->trace);

  for (guint i = 0; i < run->devices->len; i++)
    for (gsize k = 0; k < sl_gpu_run_get_device (run, i)->work.len; k++)
      {
        const SlWork *work = &sl_vector_at (&sl_gpu_run_get_device (run, i)->work, SlWork, k);
        const SlSpan *span = &spans[work->item];
        SlItem item = work->item;

        if (!sl_scope_admits (run->scope, run->trace, item))
          continue;
        if (by_operator)
          item = work->launch != NULL
                     ? sl_gpu_find_operator (run->trace, run->categories, work->launch->launch)
                     : SL_NO_ITEM;
        if (item != SL_NO_ITEM && sl_span_reaches (span, run->scope.range))
          book (&ledger,
                by_operator ? spans[item].name : sl_trace_get_family (run->trace, span->name), item,
                work->item, sl_span_get_clipped_duration (span, run->scope.range));
      }
  return ledger_close (&ledger);
}

GArray *
sl_gpu_sum_by_operator (const SlGpuRun *run)
{
  return sum_work (run, TRUE);
}

GArray *
sl_gpu_sum_by_family (const SlGpuRun *run)
{
  return sum_work (run, FALSE);
}

/* A gap that one thread ends, and the length of those before it. */
typedef struct
{
  SlRange range;
  gint64 before;
} Wait;

static gint64
sum_until (const GArray *waits, gint64 time)
{
  const Wait *all = (gconstpointer) waits->data;
  guint low = 0;

  for (guint high = waits->len; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;

      *(all[middle].range.start <= time ? &low : &high) = middle;
    }
  return all[low].before +
         (CLAMP (time, all[low].range.start, all[low].range.end) - all[low].range.start);
}

/* A step says nothing of what the host does. */
static guint32
get_account (SlTrace *trace, SlItem item)
{
  guint32 name = item != SL_NO_ITEM ? sl_trace_get_spans (trace)[item].name : 0;

  return g_str_has_prefix (sl_trace_get_string (trace, name), SL_GPU_STEP_PREFIX) ? 0 : name;
}

/* Each interval takes its share from the one around it, unless that is an operator or in one. */
static void
book_waits (Ledger *self, const SlGpuRun *run, SlThread *thread, const GArray *waits)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (run->trace);
  g_autofree guint8 *is_closed = g_new (guint8, rows->n_intervals);

  find_cost (self, 0)->time += sum_until (waits, G_MAXINT64);
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      const SlSpan *span = &spans[item];
      gboolean is_inside = span->parent != SL_NO_ITEM && is_closed[span->parent - rows->first];
      gint64 time = is_inside ? 0 : sum_until (waits, span->end) - sum_until (waits, span->start);
      guint32 account;

      is_closed[item - rows->first] = time == 0 || run->categories[span->traits] == SL_GPU_OPERATOR;
      if (time == 0)
        continue;
      account = get_account (run->trace, item);
      find_cost (self, get_account (run->trace, span->parent))->time -= time;
      if (account != 0)
        book (self, account, item, SL_NO_ITEM, time);
      else
        find_cost (self, 0)->time += time;
    }
}

static void
book_device (Ledger *self, const SlGpuRun *run, const SlDevice *device)
{
  g_autoptr (GHashTable) by_thread =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();

  for (gsize i = 0; i < device->gaps.len; i++)
    {
      const SlIdleGap *gap = &sl_vector_at (&device->gaps, SlIdleGap, i);
      Wait wait = { sl_range_clip (gap->range, run->scope.range), 0 };
      SlThread *thread;
      GArray *waits;

      if (gap->next->launch == NULL || wait.range.start >= wait.range.end)
        continue;
      thread = sl_trace_get_thread_of (run->trace, gap->next->launch->launch);
      if ((waits = g_hash_table_lookup (by_thread, thread)) != NULL)
        {
          const Wait *last = &g_array_index (waits, Wait, waits->len - 1);

          wait.before = last->before + (last->range.end - last->range.start);
        }
      else
        {
          g_hash_table_insert (by_thread, thread,
                               waits = g_array_new (FALSE, FALSE, sizeof (Wait)));
          g_ptr_array_add (threads, thread);
        }
      g_array_append_val (waits, wait);
    }
  for (guint i = 0; i < threads->len; i++)
    book_waits (self, run, threads->pdata[i], g_hash_table_lookup (by_thread, threads->pdata[i]));
}

GArray *
sl_gpu_sum_idle_time (const SlGpuRun *run)
{
  Ledger ledger = ledger_new (run->trace);
  GArray *costs;

  for (guint i = 0; i < run->devices->len; i++)
    book_device (&ledger, run, sl_gpu_run_get_device (run, i));
  costs = ledger_close (&ledger);
  while (costs->len > 0 && g_array_index (costs, SlGpuCost, costs->len - 1).time <= 0)
    g_array_set_size (costs, costs->len - 1);
  return costs;
}
