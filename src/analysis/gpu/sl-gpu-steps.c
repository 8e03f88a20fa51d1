#include "analysis/gpu/sl-gpu-run.h"
#include "base/sl-sort.h"
#include "model/sl-item-set.h"

static gboolean
is_step_name (SlItem name, gpointer trace)
{
  return g_str_has_prefix (sl_trace_get_string (trace, name), SL_GPU_STEP_PREFIX);
}

static int
by_start (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlStep *) a)->range.start, ((const SlStep *) b)->range.start);
}

static int
by_rank (gconstpointer a, gconstpointer b)
{
  const SlStep *one = a;
  const SlStep *other = b;

  if (one->has_rank != other->has_rank)
    return one->has_rank ? -1 : 1;
  return one->rank != other->rank ? SL_COMPARE (one->rank, other->rank) : by_start (a, b);
}

/* NULL if @host has none. */
static GArray *
find_steps (SlTrace *trace, SlProcess *host, const SlItemSet *names)
{
  const GPtrArray *threads = sl_process_get_threads (host);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (SlStep));

  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      SlItem last = sl_lane_holds_work (threads->pdata[i]) ? rows->first + rows->n_intervals : 0;

      for (SlItem item = rows->first; item < last; item++)
        if (sl_item_set_has (names, spans[item].name))
          {
            SlStep step = { item, .range = { spans[item].start, spans[item].end } };

            step.has_rank = sl_gpu_find_rank (trace, item, &step.rank);
            g_array_append_val (steps, step);
          }
    }
  g_array_sort (steps, by_start);
  return steps->len > 0 ? g_steal_pointer (&steps) : NULL;
}

static SlStep *
find_step_at (GArray *steps, gint64 time)
{
  SlStep *all = (gpointer) steps->data;
  guint low = 0;

  for (guint high = steps->len; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;

      *(all[middle].range.start <= time ? &low : &high) = middle;
    }
  return all[low].range.start <= time && time < all[low].range.end ? &all[low] : NULL;
}

static void
add_work (const SlGpuRun *run, GHashTable *by_host)
{
  const GPtrArray *processes = sl_trace_get_processes (run->trace);
  g_auto (SlVector) all = { 0 };

  for (guint i = 0; i < processes->len; i++)
    {
      g_auto (SlVector) own = sl_gpu_list_work (run->trace, run->categories, processes->pdata[i]);

      sl_vector_append (&all, sizeof (SlWork), own.data, own.len);
    }
  sl_sort_records (all.data, all.len, sizeof (SlWork), NULL);
  for (gsize i = 0; i < all.len; i++)
    {
      const SlWork *work = &sl_vector_at (&all, SlWork, i);
      GArray *steps =
          work->launch == NULL
              ? NULL
              : g_hash_table_lookup (by_host, sl_thread_get_process (sl_trace_get_thread_of (
                                                  run->trace, work->launch->launch)));
      SlStep *step = steps != NULL ? find_step_at (steps, work->launch->time) : NULL;

      if (step != NULL)
        sl_gpu_times_add (&step->times, work->kind, work->range,
                          sl_item_set_has (run->scope.items, work->item));
    }
}

GArray *
sl_gpu_list_steps (const SlGpuRun *run)
{
  g_autoptr (SlItemSet) names =
      sl_item_set_new_where (sl_trace_get_n_strings (run->trace), is_step_name, run->trace);
  g_autoptr (GHashTable) by_host =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  const GPtrArray *processes = sl_trace_get_processes (run->trace);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (SlStep));
  GArray *steps;

  if (sl_item_set_count (names) == 0)
    return all;
  for (guint i = 0; i < processes->len; i++)
    if ((steps = find_steps (run->trace, processes->pdata[i], names)) != NULL)
      g_hash_table_insert (by_host, processes->pdata[i], steps);
  add_work (run, by_host);
  for (guint i = 0; i < processes->len; i++)
    if ((steps = g_hash_table_lookup (by_host, processes->pdata[i])) != NULL)
      g_array_append_vals (all, steps->data, steps->len);
  g_array_sort (all, by_rank);
  return all;
}
