#include "analysis/system/sl-thread-story.h"

#include <glib/gi18n.h>

#include "analysis/system/sl-cpu-use.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

char *
sl_task_dup_title (const SlTask *task)
{
  return g_str_equal (task->name, task->process_name) || !task->has_process
             ? g_strdup (task->name)
             : g_strdup_printf ("%s (%s)", task->name, task->process_name);
}

static char *
dup_time (const SlExplanation *self, gint64 time)
{
  return sl_time_format (sl_trace_get_axis (self->trace), time);
}

static void
add_share (SlExplanation *self, const char *title, gint64 part, gint64 whole)
{
  g_autofree char *time = dup_time (self, part);
  g_autofree char *share = sl_format_share (part, whole);

  sl_explanation_add (self, title, g_strdup_printf ("%s (%s)", time, share), SL_NO_ITEM);
}

/* The innermost interval of @task at @time, or SL_NO_ITEM. */
static SlItem
find_work (SlTrace *trace, const SlTask *task, gint64 time)
{
  const SlRows *rows = task->work != NULL ? sl_thread_get_rows (task->work) : &(SlRows){ 0 };
  const SlSpan *spans = sl_trace_get_spans (trace);

  for (guint row = rows->n_rows; row-- > 0;)
    {
      SlItem item = sl_spans_find (spans, rows->row_starts[row], rows->row_starts[row + 1], time);

      if (item < rows->row_starts[row + 1] && spans[item].start <= time)
        return item;
    }
  return SL_NO_ITEM;
}

static const char *
get_name (SlTrace *trace, SlItem item)
{
  return sl_trace_get_string (trace, sl_trace_get_spans (trace)[item].name);
}

static void
add_cause (SlExplanation *self, SlItem wait)
{
  SlItem runnable = sl_trace_find_wakeup (self->trace, wait);
  const SlTask *actor = runnable != SL_NO_ITEM ? sl_trace_get_actor (self->trace, runnable) : NULL;
  g_autofree char *title = actor != NULL ? sl_task_dup_title (actor) : NULL;
  SlItem work;

  if (runnable == SL_NO_ITEM)
    return;
  if (sl_trace_was_preempted (self->trace, runnable))
    {
      if (actor != NULL && runnable == wait)
        sl_explanation_add (self, _ ("Lost its CPU to"), g_steal_pointer (&title),
                            sl_trace_find_waker (self->trace, wait));
      return;
    }
  work = actor != NULL
             ? find_work (self->trace, actor, sl_trace_get_spans (self->trace)[runnable].start)
             : SL_NO_ITEM;
  sl_explanation_add (self, _ ("Woken by"),
                      actor == NULL ? g_strdup (_ ("An interrupt, such as a timer or a device"))
                      /* Translators: a thread, and the interval that it was in. */
                      : work != SL_NO_ITEM
                          ? g_strdup_printf (_ ("%s, in %s"), title, get_name (self->trace, work))
                          : g_strdup (title),
                      sl_trace_find_waker (self->trace, wait));
}

static void
add_cpus (SlExplanation *self, GHashTable *times)
{
  const GPtrArray *cpus = sl_trace_get_cpus (self->trace);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < cpus->len; i++)
    {
      const gint64 *sum = g_hash_table_lookup (times, cpus->pdata[i]);
      g_autofree char *time = sum != NULL ? dup_time (self, *sum) : NULL;

      if (sum != NULL)
        g_string_append_printf (g_string_append (text, text->len > 0 ? ", " : ""), "%s: %s",
                                sl_lane_get_name (cpus->pdata[i]), time);
    }
  if (text->len > 0)
    sl_explanation_add (self, _ ("Ran on"), g_strdup (text->str), SL_NO_ITEM);
}

static void
add_longest_wait (SlExplanation *self, const SlTask *task, SlItem wait, SlRange range)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[wait];
  g_autofree char *time = dup_time (self, sl_span_get_clipped_duration (span, range));
  g_autofree char *text = g_strdup_printf ("%s, %s", get_name (self->trace, wait), time);
  SlItem work = find_work (self->trace, task, MAX (span->start, range.start) + 1);

  sl_explanation_add (self, _ ("Longest wait"),
                      work != SL_NO_ITEM && work != self->item
                          ? g_strdup_printf (_ ("%s, in %s"), text, get_name (self->trace, work))
                          : g_strdup (text),
                      wait);
  add_cause (self, wait);
}

static void
add_cpu_time (GHashTable *times, SlThread *cpu, gint64 time)
{
  gint64 *sum = g_hash_table_lookup (times, cpu);

  if (sum == NULL)
    g_hash_table_insert (times, cpu, sum = g_new0 (gint64, 1));
  *sum += time;
}

static void
explain_interval (SlExplanation *self, const SlTask *task)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  SlRange range = { spans[self->item].start, spans[self->item].end };
  g_autoptr (GHashTable) cpu_times = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gint64 by_state[SL_N_THREAD_STATES] = { 0 };
  gint64 unknown = range.end - range.start;
  gint64 longest = 0;
  SlItem wait = SL_NO_ITEM;
  SlItem item;
  SlItem last;

  for (sl_task_find_states (task, range, &item, &last); item < last; item++)
    {
      gint64 time = sl_span_get_clipped_duration (&spans[item], range);
      SlThread *cpu = sl_trace_get_cpu_of (self->trace, item);

      by_state[sl_trace_get_state (self->trace, item)] += time;
      unknown -= time;
      if (cpu != NULL)
        add_cpu_time (cpu_times, cpu, time);
      else if (time > longest)
        {
          longest = time;
          wait = item;
        }
    }
  for (SlThreadState state = 0; state < SL_N_THREAD_STATES; state++)
    if (by_state[state] > 0)
      add_share (self, sl_thread_state_get_title (state), by_state[state], range.end - range.start);
  if (unknown > 0)
    add_share (self, _ ("Not recorded"), unknown, range.end - range.start);
  if (wait != SL_NO_ITEM)
    add_longest_wait (self, task, wait, range);
  add_cpus (self, cpu_times);
}

static SlItem
find_slice (SlTrace *trace, SlThread *lane, const SlSpan *twin)
{
  const SlRows *rows = sl_thread_get_rows (lane);
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem found = SL_NO_ITEM;

  for (SlItem item = sl_thread_find_state (lane, twin->start);
       item < rows->first + rows->n_intervals && spans[item].start <= twin->start; item++)
    found = spans[item].source == twin->source ? item : found;
  return found;
}

static void
add_frequency (SlExplanation *self, SlThread *cpu, gint64 time)
{
  const GPtrArray *counters = sl_trace_get_counters (self->trace);

  for (guint i = 0; i < counters->len; i++)
    {
      SlCounter *counter = counters->pdata[i];
      g_autofree char *id = sl_counter_dup_id (counter);
      gsize n_before = sl_counter_count_until (counter, time);
      gsize count;
      double kilohertz =
          n_before > 0 ? sl_counter_get_samples (counter, &count)[n_before - 1].value : 0;

      if (kilohertz > 0 && kilohertz <= SL_MAX_CLOCK_HZ / 1e3 &&
          g_strcmp0 (id, sl_thread_get_id (cpu)) == 0 &&
          g_str_equal (sl_counter_get_name (counter), SL_CPU_FREQUENCY) &&
          sl_process_get_group (sl_counter_get_process (counter)) ==
              sl_process_get_group (sl_thread_get_process (cpu)))
        sl_explanation_add (self, _ ("Frequency"), sl_clock_to_string ((guint64) (kilohertz * 1e3)),
                            SL_NO_ITEM);
    }
}

static void
explain_state (SlExplanation *self, const SlTask *task)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[self->item];
  SlThread *cpu = sl_trace_get_cpu_of (self->trace, self->item);
  SlItem work = find_work (self->trace, task, span->start + (span->end - span->start) / 2);

  if (cpu != NULL)
    {
      sl_explanation_add (self, _ ("Ran on"), g_strdup (sl_lane_get_name (SL_LANE (cpu))),
                          find_slice (self->trace, cpu, span));
      add_frequency (self, cpu, span->start);
    }
  add_cause (self, self->item);
  if (work != SL_NO_ITEM)
    sl_explanation_add (self, _ ("During"), g_strdup (get_name (self->trace, work)), work);
}

static void
explain_slice (SlExplanation *self, SlThread *cpu)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[self->item];
  const SlTask *task = sl_trace_get_actor (self->trace, self->item);

  sl_explanation_add (self, _ ("Thread"), g_strdup_printf ("%s [%u]", task->name, task->tid),
                      find_slice (self->trace, task->states, span));
  if (task->has_process)
    sl_explanation_add (self, _ ("Process"),
                        g_strdup_printf ("%s [%s]", task->process_name, task->pid), SL_NO_ITEM);
  add_frequency (self, cpu, span->start);
}

void
sl_explain_scheduling (SlExplanation *self)
{
  SlThread *lane = sl_trace_get_thread_of (self->trace, self->item);
  const SlTask *task = sl_thread_get_task (lane);

  if (sl_lane_get_role (SL_LANE (lane)) == &sl_role_cpu)
    explain_slice (self, lane);
  else if (task != NULL && lane == task->states)
    explain_state (self, task);
  else if (task != NULL && task->states != NULL)
    explain_interval (self, task);
}
