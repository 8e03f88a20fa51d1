#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "analysis/system/sl-cpu-use.h"
#include "analysis/system/sl-thread-story.h"

/* Who had the CPUs, and who waited for one. */

#define PROCESSES "cpu_by_process"
#define THREADS "cpu_by_thread"
#define CPUS "cpus"
#define WAITS "cpu_waits"

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL && sl_trace_get_cpus (run->trace)->len > 0;
}

static void
fill_times (const SlTaskUse *row, SlValueList *values)
{
  sl_value_list_add_amount (values, row->by_state[SL_STATE_RUNNING]);
  sl_value_list_add_amount (values, row->by_state[SL_STATE_RUNNABLE]);
  sl_value_list_add_amount (values, row->by_state[SL_STATE_BLOCKED]);
}

static void
fill_process (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlTask *task = ((const SlTaskUse *) data)->task;

  fill_times (data, values);
  sl_value_list_add_text (values, task->process_name);
  sl_value_list_add_text (values, task->pid);
}

static void
fill_thread (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlTask *task = ((const SlTaskUse *) data)->task;

  fill_times (data, values);
  sl_value_list_add_text (values, task->name);
  sl_value_list_add_text (values, task->has_process ? task->process_name : "");
  sl_value_list_take_text (values, g_strdup_printf ("%u", task->tid));
}

static SlTarget
aim (SlTrace *trace, SlItem item)
{
  const SlSpan *spans = sl_trace_get_spans (trace);

  return item != SL_NO_ITEM ? (SlTarget){ { spans[item].start, spans[item].end }, .item = item }
                            : SL_NO_TARGET;
}

static void
locate_use (gpointer trace, gconstpointer row, SlTarget *target)
{
  *target = aim (trace, ((const SlTaskUse *) row)->longest_run);
}

/* clang-format off */
#define TIME_COLUMNS \
  { "running", N_ ("CPU time"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE }, \
  { "runnable", N_ ("Runnable"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE }, \
  { "blocked", N_ ("Blocked"), .type = SL_VALUE_DURATION }
/* clang-format on */

static void
add_uses (SlReport *report, const SlCpuUse *use)
{
  static const SlReportColumn of_processes[] = {
    TIME_COLUMNS,
    { "process", N_ ("Process"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "pid", N_ ("ID"), SL_VALUE_TEXT, .is_short = TRUE },
  };
  static const SlReportColumn of_threads[] = {
    TIME_COLUMNS,
    { "thread", N_ ("Thread"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "process", N_ ("Process"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "tid", N_ ("ID"), SL_VALUE_TEXT, .is_short = TRUE },
  };
  static const SlTableKind processes = {
    PROCESSES,
    N_ ("CPU time by process"),
    N_ ("“Runnable” is waiting for a CPU, and “Blocked” is waiting in the kernel, mostly for a "
        "disk. A thread of no known process stands for itself."),
    SL_COLUMNS (of_processes),
    .fill = fill_process,
    .order = "running",
    .locate = locate_use
  };
  static const SlTableKind threads = { THREADS,
                                       N_ ("CPU time by thread"),
                                       SL_COLUMNS (of_threads),
                                       .fill = fill_thread,
                                       .order = "running",
                                       .locate = locate_use };

  sl_report_take_table (report, sl_report_table_new (&processes, report->times, use->processes,
                                                     report->times.trace, NULL));
  sl_report_take_table (report, sl_report_table_new (&threads, report->times, use->threads,
                                                     report->times.trace, NULL));
}

static char *
dup_cpu_title (SlThread *cpu)
{
  return sl_parts_count_groups (sl_trace_get_parts (sl_lane_get_trace (SL_LANE (cpu)))) > 1
             ? sl_thread_dup_title (cpu)
             : g_strdup (sl_thread_get_name (cpu));
}

static void
fill_cpu (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlCpuLoad *row = data;

  sl_value_list_add_amount (values, row->busy);
  sl_value_list_add_share (values, row->busy, row->recorded);
  sl_value_list_add_amount (values, row->n_slices);
  sl_value_list_take_text (values, dup_cpu_title (row->lane));
}

static void
add_cpus (SlReport *report, const SlCpuUse *use)
{
  static const SlReportColumn columns[] = {
    { "busy", N_ ("Busy"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "load", N_ ("Load"), .type = SL_VALUE_SHARE },
    /* Translators: a column: how often a thread was put on a CPU. */
    { "slices", N_ ("Slices"), SL_VALUE_COUNT, .role = SL_COMPARISON_FIGURE },
    { "cpu", N_ ("CPU"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
  };
  static const SlTableKind kind = { CPUS,
                                    N_ ("Load by CPU"),
                                    N_ ("A CPU counts only while its machine was recorded."),
                                    SL_COLUMNS (columns),
                                    .fill = fill_cpu,
                                    .order = "busy" };

  sl_report_take_table (
      report, sl_report_table_new (&kind, report->times, use->cpus, report->times.trace, NULL));
}

static const SlTask *
get_waiter (SlTrace *trace, const SlCpuWait *wait)
{
  return sl_thread_get_task (sl_trace_get_thread_of (trace, wait->item));
}

static char *
dup_cause (SlTrace *trace, SlItem item)
{
  const SlTask *actor = sl_trace_get_actor (trace, item);
  g_autofree char *title = actor != NULL ? sl_task_dup_title (actor) : NULL;

  if (sl_trace_was_preempted (trace, item))
    return actor != NULL ? g_strdup_printf (_ ("Lost its CPU to %s"), title)
                         : g_strdup (_ ("Left its CPU"));
  return actor != NULL ? g_strdup_printf (_ ("Woken by %s"), title)
                       : g_strdup (_ ("Woken by an interrupt"));
}

static void
fill_wait (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlCpuWait *row = data;

  sl_value_list_add_amount (values, row->range.end - row->range.start);
  sl_value_list_add_amount (values, row->range.start);
  sl_value_list_take_text (values, sl_task_dup_title (get_waiter (trace, row)));
  sl_value_list_take_text (values, dup_cause (trace, row->item));
}

static void
locate_wait (gpointer trace, gconstpointer row, SlTarget *target)
{
  *target = aim (trace, ((const SlCpuWait *) row)->item);
}

static void
add_waits (SlReport *report, const SlCpuUse *use)
{
  static const SlReportColumn columns[] = {
    { "duration", N_ ("Runnable"), .type = SL_VALUE_DURATION },
    { "start", N_ ("Start"), .type = SL_VALUE_MOMENT },
    { "thread", N_ ("Thread"), .type = SL_VALUE_TEXT },
    { "cause", N_ ("How it began"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = {
    WAITS,
    N_ ("Longest waits for a CPU"),
    N_ ("The thread could have run. See what the CPUs did meanwhile."),
    SL_COLUMNS (columns),
    .fill = fill_wait,
    .order = "duration",
    .locate = locate_wait
  };
  SlReportTable *table =
      sl_report_table_new (&kind, report->times, use->waits, report->times.trace, NULL);

  sl_report_table_set_n_omitted (table, use->n_waits - use->waits->len);
  sl_report_take_table (report, table);
}

static SlTimeSum
sum_state (const SlCpuUse *use, SlThreadState state)
{
  SlTimeSum sum = 0;

  for (guint i = 0; i < use->threads->len; i++)
    sum += g_array_index (use->threads, SlTaskUse, i).by_state[state];
  return sum;
}

static void
tell_of_load (SlReport *report, const SlCpuUse *use)
{
  const SlCpuLoad *busiest = &g_array_index (use->cpus, SlCpuLoad, 0);
  g_autofree char *title = NULL;
  SlTimeSum sum = 0;
  SlTimeSum recorded = 0;

  for (guint i = 0; i < use->cpus->len; i++)
    {
      const SlCpuLoad *cpu = &g_array_index (use->cpus, SlCpuLoad, i);

      sum += cpu->busy;
      recorded += cpu->recorded;
      if ((SlTimeSum) cpu->busy * busiest->recorded > (SlTimeSum) busiest->busy * cpu->recorded)
        busiest = cpu;
    }
  title = dup_cpu_title (busiest->lane);
  if (use->cpus->len > 1 && sum == 0)
    sl_report_add_finding (report, CPUS, SL_NO_TARGET, _ ("The CPUs are idle the whole time."));
  else if (use->cpus->len > 1)
    sl_report_add_finding (
        report, CPUS, SL_NO_TARGET,
        _ ("The %u CPUs that run threads are busy %s of the time; the busiest, %s, for %s."),
        use->cpus->len, sl_report_spell_share (report, sum, recorded),
        sl_report_spell_name (report, title),
        sl_report_spell_share (report, busiest->busy, busiest->recorded));
  else
    sl_report_add_finding (report, CPUS, SL_NO_TARGET, _ ("%s works %s of the time."),
                           sl_report_spell_name (report, title),
                           sl_report_spell_share (report, sum, recorded));
}

static void
tell_of_process (SlReport *report, const SlCpuUse *use)
{
  const SlTaskUse *first = &g_array_index (use->processes, SlTaskUse, 0);

  sl_report_add_finding (report, PROCESSES, aim (report->times.trace, first->longest_run),
                         _ ("%s takes the most CPU time: %s, which is %s of all."),
                         sl_report_spell_name (report, first->task->process_name),
                         sl_report_spell_time (report, first->by_state[SL_STATE_RUNNING]),
                         sl_report_spell_share (report, first->by_state[SL_STATE_RUNNING],
                                                sum_state (use, SL_STATE_RUNNING)));
}

static void
tell_of_wait (SlReport *report, const SlCpuWait *wait)
{
  g_autofree char *title = sl_task_dup_title (get_waiter (report->times.trace, wait));

  sl_report_add_finding (report, WAITS, aim (report->times.trace, wait->item),
                         _ ("The longest wait for a CPU is %s, by %s."),
                         sl_report_spell_time (report, wait->range.end - wait->range.start),
                         sl_report_spell_name (report, title));
}

static void
report_system (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (SlCpuUse) use = sl_cpu_use_new (run->trace, run->scope, MAX (run->max_rows, 1), job);

  if (use == NULL || (run->scope.items != NULL && use->threads->len + use->cpus->len == 0))
    return;
  if (use->cpus->len > 0 && run->scope.items == NULL)
    tell_of_load (report, use);
  if (use->processes->len > 1 && run->scope.items == NULL)
    tell_of_process (report, use);
  if (use->waits->len > 0)
    tell_of_wait (report, &g_array_index (use->waits, SlCpuWait, 0));
  add_uses (report, use);
  add_cpus (report, use);
  add_waits (report, use);
}

static void
measure_system (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (SlCpuUse) use = sl_cpu_use_new (run->trace, run->scope, 1, job);
  SlRange longest;

  if (use == NULL)
    return;
  longest = use->waits->len > 0 ? g_array_index (use->waits, SlCpuWait, 0).range : (SlRange){ 0 };
  sl_report_add_key_figure (report, (SlKeyFigure){ "cpu_time", N_ ("CPU time"), "",
                                                   .amount = sum_state (use, SL_STATE_RUNNING) });
  sl_report_add_key_figure (report, (SlKeyFigure){ "runnable", N_ ("Waiting for a CPU"), "",
                                                   .amount = sum_state (use, SL_STATE_RUNNABLE) });
  sl_report_add_key_figure (
      report, (SlKeyFigure){ "longest_cpu_wait", N_ ("Longest wait for a CPU"), "",
                             longest.end - longest.start, .kind = SL_FIGURE_EXTREME });
  add_uses (report, use);
  add_cpus (report, use);
}

const SlAnalysis sl_analysis_system = { applies, report_system, measure_system,
                                        sl_explain_scheduling };
