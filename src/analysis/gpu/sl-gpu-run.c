#include "analysis/gpu/sl-gpu-run.h"

#include <glib/gi18n.h>

#include "base/sl-sort.h"
#include "base/sl-strings.h"

enum
{
  ANY_KERNEL = SL_N_WORK_KINDS,
  ANY_COMPUTE,
  ANY_WORK,
};

static gint64
cover (gint64 *until, SlRange range)
{
  gint64 start = MAX (*until, range.start);

  *until = MAX (*until, range.end);
  return MAX (range.end, start) - start;
}

void
sl_gpu_times_add (SlGpuTimes *self, SlWorkKind kind, SlRange range, gboolean counts)
{
  for (gsize i = 0; !self->has_begun && i < G_N_ELEMENTS (self->until); i++)
    self->until[i] = range.start;
  self->has_begun = TRUE;
  if (counts)
    {
      self->has_work = TRUE;
      self->by_kind[kind] += cover (&self->until[kind], range);
      self->busy += cover (&self->until[ANY_WORK], range);
    }
  if (kind == SL_WORK_COMPUTE)
    self->in_any_compute += cover (&self->until[ANY_COMPUTE], range);
  if (kind == SL_WORK_COMPUTE || (counts && kind != SL_WORK_MEMORY))
    self->in_kernels += cover (&self->until[ANY_KERNEL], range);
  self->exposed = self->in_kernels - self->in_any_compute;
}

/* Files that were combined and saved as one have only the rank of the first. */
static gboolean
was_saved_with_others (SlTrace *trace, SlProcess *process)
{
  const char *name = sl_process_get_name (process);
  const char *mark = strstr (name, SL_FILE_MARK);

  if (mark != NULL && sl_parts_count_groups (sl_trace_get_parts (trace)) > 1)
    mark = strstr (mark + 1, SL_FILE_MARK);
  return mark != NULL;
}

gboolean
sl_gpu_find_rank (SlTrace *trace, SlItem item, gint64 *rank)
{
  return !was_saved_with_others (trace,
                                 sl_thread_get_process (sl_trace_get_thread_of (trace, item))) &&
         sl_gpu_get_rank (
             sl_parts_find (sl_trace_get_parts (trace), sl_trace_get_spans (trace)[item].source),
             rank);
}

SlItem
sl_gpu_find_operator (SlTrace *trace, const guint8 *categories, SlItem launch)
{
  const SlSpan *spans = sl_trace_get_spans (trace);

  while (launch != SL_NO_ITEM && categories[spans[launch].traits] != SL_GPU_OPERATOR)
    launch = spans[launch].parent;
  return launch;
}

static void
measure_work (SlDevice *self, const SlSpan *spans, SlScope scope)
{
  SlRange range = scope.range;
  gint64 longest = -1;

  for (gsize i = 0; i < self->work.len; i++)
    {
      const SlWork *work = &sl_vector_at (&self->work, SlWork, i);
      SlRange clipped = sl_range_clip (work->range, range);

      sl_range_include (&self->range, work->range.start, work->range.end);
      if (!sl_span_reaches (&spans[work->item], range))
        continue;
      sl_gpu_times_add (&self->times, work->kind, clipped,
                        sl_item_set_has (scope.items, work->item));
      if (!sl_item_set_has (scope.items, work->item))
        continue;
      self->n_work++;
      self->n_launched += work->launch != NULL;
      if (work->kind == SL_WORK_COMMUNICATION && clipped.end - clipped.start > longest)
        {
          longest = clipped.end - clipped.start;
          self->longest_communication = work->item;
        }
    }
  self->range = sl_range_clip (self->range, range);
}

static void
measure_gaps (SlDevice *self, SlRange range)
{
  gint64 longest = 0;

  for (gsize i = 0; i < self->gaps.len; i++)
    {
      const SlIdleGap *gap = &sl_vector_at (&self->gaps, SlIdleGap, i);
      SlRange clipped = sl_range_clip (gap->range, range);

      if (sl_range_is_empty (clipped))
        continue;
      self->idle += clipped.end - clipped.start;
      self->waiting += CLAMP (gap->launched, clipped.start, clipped.end) - clipped.start;
      if (clipped.end - clipped.start > longest)
        {
          longest = clipped.end - clipped.start;
          self->longest_gap = gap;
        }
    }
}

static void
device_clear (gpointer data)
{
  SlDevice *self = data;

  g_free (self->title);
  sl_vector_clear (&self->work);
  sl_vector_clear (&self->gaps);
}

static void
add_device (SlGpuRun *self, SlProcess *process)
{
  SlDevice device = { process, .range = SL_RANGE_EMPTY, .longest_communication = SL_NO_ITEM };

  if (!sl_lane_set_has_process (self->scope.lanes, process))
    return;
  device.work = sl_gpu_list_work (self->trace, self->categories, process);
  measure_work (&device, sl_trace_get_spans (self->trace), self->scope);
  if (sl_range_is_empty (device.range) || (self->scope.items != NULL && device.n_work == 0))
    {
      device_clear (&device);
      return;
    }
  device.gaps = sl_gpu_list_gaps (&device.work);
  measure_gaps (&device, self->scope.range);
  device.has_rank =
      sl_gpu_find_rank (self->trace, sl_vector_at (&device.work, SlWork, 0).item, &device.rank);
  g_array_append_val (self->devices, device);
}

static int
by_rank (gconstpointer a, gconstpointer b)
{
  const SlDevice *one = a;
  const SlDevice *other = b;
  int order = one->has_rank && other->has_rank ? SL_COMPARE (one->rank, other->rank)
                                               : SL_COMPARE (other->has_rank, one->has_rank);
  const char *pid = sl_process_get_id (one->process);
  const char *other_pid = sl_process_get_id (other->process);

  return order != 0 ? order : sl_natural_compare (pid, other_pid);
}

static char *
make_title (const SlGpuRun *self, guint index)
{
  const SlDevice *device = sl_gpu_run_get_device (self, index);
  const char *labels = sl_process_get_labels (device->process);
  gboolean is_combined = strstr (sl_process_get_name (device->process), SL_FILE_MARK) != NULL;
  gboolean shares_rank =
      (index > 0 && device[-1].has_rank && device[-1].rank == device->rank) ||
      (index + 1 < self->devices->len && device[1].has_rank && device[1].rank == device->rank);

  if (is_combined && device->has_rank && !shares_rank)
    return g_strdup_printf (_ ("Rank %ld"), (long) device->rank);
  return *labels != '\0' && !is_combined ? g_strdup (labels)
                                         : sl_process_dup_title (device->process);
}

SlGpuRun *
sl_gpu_run_new (SlTrace *trace, SlScope scope, SlJob *job)
{
  g_autoptr (SlGpuRun) self = g_atomic_rc_box_new (SlGpuRun);
  const GPtrArray *processes = sl_trace_get_processes (trace);

  *self = (SlGpuRun){ g_object_ref (trace), scope, sl_gpu_dup_categories (trace),
                      g_array_new (FALSE, FALSE, sizeof (SlDevice)) };
  g_array_set_clear_func (self->devices, device_clear);
  for (guint i = 0; i < processes->len && !sl_job_is_cancelled (job); i++)
    add_device (self, processes->pdata[i]);
  g_array_sort (self->devices, by_rank);
  for (guint i = 0; i < self->devices->len; i++)
    g_array_index (self->devices, SlDevice, i).title = make_title (self, i);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&self);
}

SlGpuRun *
sl_gpu_run_ref (SlGpuRun *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
run_clear (gpointer data)
{
  SlGpuRun *self = data;

  g_array_unref (self->devices);
  g_free (self->categories);
  g_object_unref (self->trace);
}

void
sl_gpu_run_unref (SlGpuRun *self)
{
  g_atomic_rc_box_release_full (self, run_clear);
}
