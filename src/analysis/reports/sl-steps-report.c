#include <glib/gi18n.h>

#include "analysis/reports/sl-gpu-tables.h"
#include "readers/databases/sl-gpu-database.h"

static const char *
get_name (const SlGpuRun *run, const SlStep *step)
{
  return sl_trace_get_string (run->trace, sl_trace_get_spans (run->trace)[step->item].name);
}

static gint64
get_length (const SlStep *step)
{
  return step->range.end - step->range.start;
}

static SlProcess *
get_host (const SlGpuRun *run, const SlStep *step)
{
  return sl_thread_get_process (sl_trace_get_thread_of (run->trace, step->item));
}

static char *
dup_title (const SlGpuRun *run, const SlStep *step)
{
  const char *host = sl_process_get_name (get_host (run, step));
  const char *mark = strstr (host, SL_FILE_MARK);
  g_autofree char *rank = g_strdup_printf (_ ("Rank %ld"), (long) step->rank);

  if (mark == NULL)
    return g_strdup (get_name (run, step));
  return g_strdup_printf ("%s (%s)", get_name (run, step),
                          step->has_rank ? rank : mark + strlen (SL_FILE_MARK));
}

static void
fill_step (gpointer run, gconstpointer data, SlValueList *values)
{
  const SlStep *row = data;

  sl_value_list_add_text (values, get_name (run, row));
  sl_value_list_take_text (values, dup_title (run, row));
  sl_value_list_add_rank (values, row->has_rank, row->rank);
  sl_value_list_add_amount (values, row->range.start);
  sl_value_list_add_amount (values, get_length (row));
  sl_value_list_add_gpu_times (values, &row->times);
}

static void
locate_step (gpointer run, gconstpointer row, SlTarget *target)
{
  target->range = ((const SlStep *) row)->range;
  target->item = ((const SlStep *) row)->item;
  target->is_scope = TRUE;
}

/* The step's longest communication, so that the device's lanes come into sight. */
static SlTarget
locate_communication (const SlGpuRun *run, const SlStep *step)
{
  SlTarget target = { step->range, .item = step->item };
  gint64 longest = -1;

  for (guint i = 0; i < run->devices->len; i++)
    for (gsize k = 0; k < sl_gpu_run_get_device (run, i)->work.len; k++)
      {
        const SlWork *work = &sl_vector_at (&sl_gpu_run_get_device (run, i)->work, SlWork, k);

        if (work->kind != SL_WORK_COMMUNICATION || work->launch == NULL ||
            work->range.end - work->range.start <= longest ||
            work->launch->time < step->range.start || work->launch->time >= step->range.end ||
            sl_thread_get_process (sl_trace_get_thread_of (run->trace, work->launch->launch)) !=
                get_host (run, step))
          continue;
        longest = work->range.end - work->range.start;
        target.item = work->item;
        target.range.end = MAX (step->range.end, work->range.end);
      }
  return target;
}

static void
tell_worst (SlReport *report, SlGpuRun *run, const GArray *steps)
{
  const SlStep *longest = (gconstpointer) steps->data;
  const SlStep *shortest;
  g_autofree char *title = NULL;
  g_autofree char *shortest_title = NULL;
  const SlStep *other;

  for (guint i = 0; i < steps->len; i++)
    if (get_length (&g_array_index (steps, SlStep, i)) > get_length (longest))
      longest = &g_array_index (steps, SlStep, i);
  shortest = longest;
  for (guint i = 0; i < steps->len; i++)
    {
      /* The profiler may stop just after a step begins, before it has any work. */
      other = &g_array_index (steps, SlStep, i);
      if (get_length (other) < get_length (shortest) &&
          get_host (run, other) == get_host (run, longest) &&
          (other->times.has_work || !longest->times.has_work))
        shortest = other;
    }
  if (longest == shortest)
    return;
  title = dup_title (run, longest);
  shortest_title = dup_title (run, shortest);
  if (longest->times.exposed > shortest->times.exposed)
    sl_report_add_finding (report, "steps", locate_communication (run, longest),
                           _ ("%s is the longest step, at %s, against %s for %s. Its exposed "
                              "communication is %s, against %s."),
                           sl_report_spell_name (report, title),
                           sl_report_spell_time (report, get_length (longest)),
                           sl_report_spell_time (report, get_length (shortest)),
                           sl_report_spell_name (report, shortest_title),
                           sl_report_spell_time (report, longest->times.exposed),
                           sl_report_spell_time (report, shortest->times.exposed));
  else
    sl_report_add_finding (report, "steps", (SlTarget){ longest->range, .item = longest->item },
                           _ ("%s is the longest step, at %s, against %s for %s."),
                           sl_report_spell_name (report, title),
                           sl_report_spell_time (report, get_length (longest)),
                           sl_report_spell_time (report, get_length (shortest)),
                           sl_report_spell_name (report, shortest_title));
}

/* The other profilers have no way to mark steps. */
static gboolean
is_from_pytorch (const SlGpuRun *run)
{
  return !sl_part_is_gpu_database (sl_trace_get_parts (run->trace)->pdata[0]);
}

void
sl_report_add_steps (SlReport *report, SlGpuRun *run)
{
  static const SlReportColumn columns[] = {
    { "name", .type = SL_VALUE_TEXT },
    { NULL, N_ ("Step"), .type = SL_VALUE_TEXT },
    { "rank", .type = SL_VALUE_JSON },
    { "start", .type = SL_VALUE_MOMENT },
    { "duration", N_ ("Duration"), .type = SL_VALUE_DURATION },
    SL_GPU_TIMES_COLUMNS,
  };
  g_autoptr (GArray) steps = sl_gpu_list_steps (run);
  const SlTableKind kind = {
    "steps",
    N_ ("Steps"),
    N_ ("Every step of the trace, with the GPU work that was launched during it."),
    SL_COLUMNS (columns),
    .fill = fill_step,
    .hidden_in = steps->len == 0 ? SL_FOR_PEOPLE : 0,
    .hint = N_ ("Choose one to look at it alone."),
    .locate = locate_step
  };

  sl_report_add_gpu_table (report, &kind, steps, run);
  if (steps->len == 0 && is_from_pytorch (run))
    sl_report_add_finding (report, NULL, SL_NO_TARGET, "%s",
                           _ ("There is no table of steps, because the trace has no ProfilerStep. "
                              "Call the profiler’s step() to get them."));
  else if (steps->len > 0 && sl_range_is_all (run->scope.range))
    tell_worst (report, run, steps);
}
