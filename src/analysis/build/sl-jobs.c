#include "analysis/build/sl-jobs.h"

#include "base/sl-sort.h"
#include "producers/sl-producers.h"

/* Shares are added up in this fraction of a tick, so that they are rounded once. */
#define FRACTION_BITS 32

typedef struct
{
  gint64 time;
  guint job;
  int step;
} Change;

typedef struct
{
  SlTimeSum weighted;
  SlTimeSum alone;
} Clocks;

gboolean
sl_span_is_job (SlTrace *trace, const SlSpan *span)
{
  return g_str_equal (sl_trace_get_category (trace, span), SL_NINJA_JOB);
}

/* By what it holds, so that a saved build is one too. */
gboolean
sl_process_runs_jobs (SlProcess *process)
{
  const GPtrArray *threads = sl_process_get_threads (process);
  SlTrace *trace = sl_lane_get_trace (SL_LANE (process));
  const SlRows *rows = threads->len > 0 ? sl_thread_get_rows (threads->pdata[0]) : NULL;

  return g_str_has_prefix (sl_process_get_name (process), SL_NINJA_PROCESS) && rows != NULL &&
         rows->n_intervals > 0 && sl_span_is_job (trace, &sl_trace_get_spans (trace)[rows->first]);
}

gboolean
sl_trace_has_jobs (SlTrace *trace)
{
  const GPtrArray *processes = sl_trace_get_processes (trace);

  for (guint i = 0; i < processes->len; i++)
    if (sl_process_runs_jobs (processes->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A job without length may lie in the second row, within its neighbour. */
static void
list_jobs (SlTrace *trace, const SlRows *rows, SlRange range, GArray *jobs)
{
  for (SlItem item = rows->first; item < rows->row_starts[MIN (rows->n_rows, 2)]; item++)
    {
      const SlSpan *span = &sl_trace_get_spans (trace)[item];
      SlBuildJob job = { sl_trace_get_string (trace, span->name), item,
                         .range = sl_range_clip ((SlRange){ span->start, span->end }, range) };

      if (sl_span_is_job (trace, span) && sl_span_reaches (span, range))
        g_array_append_val (jobs, job);
    }
}

static void
weigh (GArray *jobs)
{
  g_autofree Clocks *own = g_new0 (Clocks, jobs->len);
  g_auto (SlVector) changes = { 0 };
  Clocks clocks = { 0 };
  int n_running = 0;

  for (guint i = 0; i < jobs->len; i++)
    {
      *sl_vector_push (&changes, Change) =
          (Change){ g_array_index (jobs, SlBuildJob, i).range.start, i, 1 };
      *sl_vector_push (&changes, Change) =
          (Change){ g_array_index (jobs, SlBuildJob, i).range.end, i, -1 };
    }
  sl_sort_records (changes.data, changes.len, sizeof (Change), NULL);
  for (gsize i = 0; i < changes.len; i++)
    {
      const Change *change = &sl_vector_at (&changes, Change, i);
      SlTimeSum passed = n_running > 0 ? change->time - change[-1].time : 0;

      clocks.weighted += (passed << FRACTION_BITS) / MAX (n_running, 1);
      clocks.alone += n_running == 1 ? passed : 0;
      own[change->job].weighted -= change->step * clocks.weighted;
      own[change->job].alone -= change->step * clocks.alone;
      n_running += change->step;
    }
  for (guint i = 0; i < jobs->len; i++)
    {
      SlBuildJob *job = &g_array_index (jobs, SlBuildJob, i);

      job->weighted =
          (gint64) ((own[i].weighted + ((SlTimeSum) 1 << (FRACTION_BITS - 1))) >> FRACTION_BITS);
      job->alone = (gint64) own[i].alone;
    }
}

static int
weightier_first (gconstpointer a, gconstpointer b)
{
  const SlBuildJob *one = a;
  const SlBuildJob *other = b;

  return one->weighted != other->weighted ? SL_COMPARE (other->weighted, one->weighted)
                                          : strcmp (one->name, other->name);
}

GArray *
sl_trace_dup_jobs (SlTrace *trace, SlScope scope)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (SlBuildJob));
  const GPtrArray *threads = sl_trace_get_threads (trace);

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_set_has (scope.lanes, threads->pdata[i]) &&
        sl_process_runs_jobs (sl_thread_get_process (threads->pdata[i])))
      list_jobs (trace, sl_thread_get_rows (threads->pdata[i]), scope.range, jobs);
  weigh (jobs);
  g_array_sort (jobs, weightier_first);
  return jobs;
}
