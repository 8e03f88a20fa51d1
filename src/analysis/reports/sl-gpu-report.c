#include <glib/gi18n.h>

#include "analysis/reports/sl-gpu-tables.h"
#include "analysis/sl-analyses.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

#define MAX_KERNELS_LISTED 12

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL && sl_trace_has_producer (run->trace, &sl_producer_pytorch);
}

static void
tell_missing_launches (SlReport *report, const SlGpuRun *run)
{
  guint64 n_work = 0;
  guint64 n_launched = 0;

  for (guint i = 0; i < run->devices->len; i++)
    {
      n_work += sl_gpu_run_get_device (run, i)->n_work;
      n_launched += sl_gpu_run_get_device (run, i)->n_launched;
    }
  if (n_launched == 0 && n_work > 0)
    sl_report_add_finding (report, NULL, SL_NO_TARGET, "%s",
                           _ ("The trace ties no work to its launch, so operators and waiting for "
                              "the host are unknown. Record the CPU’s activity too."));
  else if (n_launched < n_work - n_work / 20)
    sl_report_add_finding (report, NULL, SL_NO_TARGET,
                           _ ("The launch of %s of the work is not in the trace. Operators, steps "
                              "and waiting for the host leave that out."),
                           sl_report_spell_share (report, n_work - n_launched, n_work));
}

static void
report_gpus (SlReport *report, const SlRun *scoped, SlJob *job)
{
  g_autoptr (SlGpuRun) run = sl_gpu_run_new (scoped->trace, scoped->scope, job);

  if (run != NULL && run->devices->len == 0 && sl_scope_is_all (run->scope))
    sl_report_add_finding (
        report, NULL, SL_NO_TARGET, "%s",
        _ ("The trace has no work on a GPU. If there was any, record the GPU’s activity too."));
  if (run == NULL || run->devices->len == 0)
    return;
  if (run->scope.items == NULL)
    sl_report_add_ranks (report, run);
  sl_report_add_devices (report, run);
  sl_report_add_gpu_costs (report, run);
  sl_report_add_steps (report, run);
  tell_missing_launches (report, run);
}

static guint
add_median_step (SlReport *report, const SlGpuRun *run)
{
  g_autoptr (GArray) steps = sl_gpu_list_steps (run);
  g_autofree gint64 *lengths = g_new (gint64, steps->len);
  gboolean any_works = FALSE;
  guint count = 0;

  for (guint i = 0; i < steps->len; i++)
    any_works |= g_array_index (steps, SlStep, i).times.has_work;
  for (guint i = 0; i < steps->len; i++)
    {
      SlRange range = g_array_index (steps, SlStep, i).range;

      if (any_works && !g_array_index (steps, SlStep, i).times.has_work)
        continue;
      if (sl_range_equal (range, sl_range_clip (range, run->scope.range)))
        lengths[count++] = range.end - range.start;
    }
  if (count > 0)
    sl_report_add_key_figure (report,
                              (SlKeyFigure){ "median_step", N_ ("Median step"), "",
                                             sl_select_rank (lengths, count, (count + 1) / 2 - 1),
                                             count, SL_FIGURE_TYPICAL });
  return count;
}

static void
measure_gpus (SlReport *report, const SlRun *scoped, SlJob *job)
{
  g_autoptr (SlGpuRun) run = sl_gpu_run_new (scoped->trace, scoped->scope, job);
  guint n_steps;

  if (run == NULL)
    return;
  n_steps = add_median_step (report, run);
  for (guint i = 0; i < run->devices->len; i++)
    {
      const SlDevice *device = sl_gpu_run_get_device (run, i);
      const gint64 *by_kind = device->times.by_kind;
      const SlKeyFigure figures[] = {
        { "busy", N_ ("Busy"), .amount = device->times.busy },
        { "compute", N_ ("Compute"), .amount = by_kind[SL_WORK_COMPUTE] },
        { "communication", N_ ("Communication"), .amount = by_kind[SL_WORK_COMMUNICATION] },
        { "exposed_communication", N_ ("Exposed communication"), .amount = device->times.exposed },
        { "memory", N_ ("Memory"), .amount = by_kind[SL_WORK_MEMORY] },
        { "idle", N_ ("Idle"), .amount = device->idle },
        { "waiting_for_host", N_ ("Waiting for the host"), .amount = device->waiting },
      };

      for (gsize k = 0; k < G_N_ELEMENTS (figures) - (device->n_launched == 0); k++)
        sl_report_add_key_figure (report,
                                  (SlKeyFigure){ figures[k].id, figures[k].title,
                                                 run->devices->len > 1 ? device->title : "",
                                                 figures[k].amount, n_steps, SL_FIGURE_TOTAL });
    }
  sl_report_add_gpu_costs (report, run);
}

static char *
dup_name (SlTrace *trace, SlItem item)
{
  return g_strdup (sl_trace_get_string (
      trace, sl_trace_get_family (trace, sl_trace_get_spans (trace)[item].name)));
}

/* The delay counts from when the call returned, since a call may block. */
static void
explain_work (SlExplanation *self, const SlLaunch *launch)
{
  g_autofree guint8 *categories = sl_gpu_dup_categories (self->trace);
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  const SlSpan *call = &spans[launch->launch];
  SlItem host = sl_gpu_find_operator (self->trace, categories, launch->launch);
  gint64 queued = categories[call->traits] == SL_GPU_LAUNCH ? call->end : launch->time;

  if (host != SL_NO_ITEM)
    {
      sl_explanation_add (self, _ ("Operator"), dup_name (self->trace, host), host);
      g_array_append_val (self->related, host);
    }
  sl_explanation_add (self, _ ("Launch delay"),
                      sl_time_format_exact (sl_trace_get_axis (self->trace),
                                            MAX (spans[self->item].start, queued) - queued),
                      SL_NO_ITEM);
}

static int
longer_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlSpan *one = (const SlSpan *) data + *(const SlItem *) a;
  const SlSpan *other = (const SlSpan *) data + *(const SlItem *) b;

  return SL_COMPARE (other->end - other->start, one->end - one->start);
}

/* A step also has what the other threads of its process launch meanwhile. */
static gboolean
is_below (SlTrace *trace, SlItem launch, SlItem host)
{
  const SlSpan *spans = sl_trace_get_spans (trace);

  if (g_str_has_prefix (sl_trace_get_string (trace, spans[host].name), SL_GPU_STEP_PREFIX))
    return sl_thread_get_process (sl_trace_get_thread_of (trace, launch)) ==
           sl_thread_get_process (sl_trace_get_thread_of (trace, host));
  while (launch != SL_NO_ITEM && launch > host)
    launch = spans[launch].parent;
  return launch == host;
}

static SlTimeSum
find_launched (SlExplanation *self)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  const SlSpan *host = &spans[self->item];
  gsize count;
  const SlLaunch *launches = sl_trace_get_launches (self->trace, &count);
  SlTimeSum total = 0;

  for (const SlLaunch *launch = launches; launch < launches + count; launch++)
    if (launch->time >= host->start && launch->time <= host->end &&
        is_below (self->trace, launch->launch, self->item))
      {
        g_array_append_val (self->related, launch->work);
        total += spans[launch->work].end - spans[launch->work].start;
      }
  g_array_sort_with_data (self->related, longer_first, (gpointer) spans);
  return total;
}

static void
explain_host (SlExplanation *self)
{
  SlAxis axis = sl_trace_get_axis (self->trace);
  g_autofree char *total = sl_time_format_exact (axis, find_launched (self));
  g_autofree char *count = sl_format_count (self->related->len);

  if (self->related->len == 0)
    return;
  sl_explanation_add (
      self, _ ("GPU time"),
      g_strdup_printf (ngettext ("%s in %s launch", "%s in %s launches", self->related->len), total,
                       count),
      SL_NO_ITEM);
  for (guint i = 0; i < MIN (self->related->len, MAX_KERNELS_LISTED); i++)
    {
      SlItem work = g_array_index (self->related, SlItem, i);
      const SlSpan *span = &sl_trace_get_spans (self->trace)[work];
      g_autofree char *length = sl_time_format (axis, span->end - span->start);

      sl_explanation_add (self, length, dup_name (self->trace, work), work);
    }
}

static void
explain (SlExplanation *self)
{
  const SlLaunch *launch = sl_trace_find_launch (self->trace, self->item, &(gsize){ 0 });
  gsize count;

  sl_trace_get_launches (self->trace, &count);
  if (launch != NULL)
    explain_work (self, launch);
  else if (count > 0)
    explain_host (self);
}

const SlAnalysis sl_analysis_gpu = { applies, report_gpus, measure_gpus, explain };
