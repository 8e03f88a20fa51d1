#include <glib/gi18n.h>

#include "analysis/build/sl-jobs.h"
#include "analysis/sl-analyses.h"

/* What a ninja build waits for. */

#define TABLE "jobs"
#define MAX_FINDINGS 2

/* A further job gets a finding if it runs alone for this part of the build. */
#define ALONE_DIVISOR 10

typedef struct
{
  SlTrace *trace;
  gboolean has_timeline;
  gint64 length;
} Context;

static SlTrace *
get_log (const SlRun *run)
{
  return run->trace != NULL ? run->trace : run->folder->log;
}

static gboolean
applies (const SlRun *run)
{
  return get_log (run) != NULL && sl_trace_has_jobs (get_log (run));
}

static void
context_free (gpointer context)
{
  g_object_unref (((Context *) context)->trace);
  g_free (context);
}

static SlTarget
aim (const Context *context, const SlBuildJob *job)
{
  return context->has_timeline ? (SlTarget){ job->range, .item = job->item } : SL_NO_TARGET;
}

static void
locate_job (gpointer context, gconstpointer row, SlTarget *target)
{
  *target = aim (context, row);
}

static void
fill_job (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlBuildJob *job = data;

  sl_value_list_add_amount (values, job->weighted);
  sl_value_list_add_share (values, job->weighted, ((const Context *) context)->length);
  sl_value_list_add_amount (values, job->range.end - job->range.start);
  sl_value_list_add_amount (values, job->alone);
  sl_value_list_add_amount (values, job->range.start);
  sl_value_list_add_text (values, job->name);
}

static void
add_table (SlReport *report, const GArray *jobs, Context context)
{
  static const SlReportColumn columns[] = {
    /* Translators: a column: a job's part of the time that the whole build takes. */
    { "weighted", N_ ("Wall time"), .type = SL_VALUE_DURATION },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { "duration", N_ ("Duration"), .type = SL_VALUE_DURATION },
    /* Translators: a column: the time in which a job is the only one that runs. */
    { "alone", N_ ("Alone"), .type = SL_VALUE_DURATION },
    { "start", .type = SL_VALUE_MOMENT },
    { "name", N_ ("Job"), .type = SL_VALUE_TEXT },
  };
  const SlTableKind kind = { TABLE,
                             N_ ("What the build waits for"),
                             N_ ("Each moment of wall time is shared among the jobs that run in "
                                 "it, so a job that runs alone counts in full."),
                             SL_COLUMNS (columns),
                             .fill = fill_job,
                             .hidden_in = context.has_timeline ? 0 : SL_IN_WINDOW,
                             .order = "weighted",
                             .locate = locate_job };

  g_object_ref (context.trace);
  sl_report_take_table (report,
                        sl_report_table_new (&kind, report->times, jobs,
                                             g_memdup2 (&context, sizeof context), context_free));
}

static void
tell_of_job (SlReport *report, const Context *context, const SlBuildJob *job, gboolean is_serial)
{
  const char *name = sl_report_spell_name (report, sl_ninja_label (job->name, SL_NINJA_JOB, NULL));
  const char *share = sl_report_spell_share (report, job->weighted, context->length);
  const char *duration = sl_report_spell_time (report, job->range.end - job->range.start);

  if (!is_serial && job->alone > context->length / ALONE_DIVISOR)
    sl_report_add_finding (report, TABLE, aim (context, job),
                           _ ("The build waits for %s: it takes %s, and for %s nothing else runs. "
                              "It counts as %s of the wall time."),
                           name, duration, sl_report_spell_time (report, job->alone), share);
  else
    sl_report_add_finding (
        report, TABLE, aim (context, job),
        _ ("The build waits most for %s: it takes %s, which counts as %s of the wall time."), name,
        duration, share);
}

static void
add_findings (SlReport *report, const Context *context, const GArray *jobs, SlTimeSum work)
{
  const SlBuildJob *all = &g_array_index (jobs, SlBuildJob, 0);
  g_autofree char *mean = g_strdup_printf ("%.1f", (double) work / (double) context->length);
  gboolean is_serial = work <= context->length;

  sl_report_add_finding (report, TABLE, SL_NO_TARGET,
                         ngettext ("The build takes %s for %s job, with %s running on average.",
                                   "The build takes %s for %s jobs, with %s running on average.",
                                   jobs->len),
                         sl_report_spell_time (report, context->length),
                         sl_report_spell_count (report, jobs->len), mean);
  for (guint i = 0, n_told = 0; i < jobs->len && jobs->len > 1 && n_told < MAX_FINDINGS; i++)
    if (i == 0 || (!is_serial && all[i].alone > context->length / ALONE_DIVISOR))
      {
        tell_of_job (report, context, &all[i], is_serial);
        n_told++;
      }
}

static void
tell_of_compiles (SlReport *report, const SlRun *run, const GArray *jobs)
{
  guint n_traces = run->trace == NULL ? sl_build_get_compiles (run->folder->build)->len : 0;
  guint n_compiles = 0;

  for (guint i = 0; i < jobs->len; i++)
    {
      g_autofree char *name = sl_ninja_dup_trace_name (g_array_index (jobs, SlBuildJob, i).name);

      n_compiles += name != NULL;
    }
  if (n_compiles < n_traces)
    sl_report_add_finding (report, NULL, SL_NO_TARGET,
                           _ ("That build was incremental. What follows on compiling is of all %s "
                              "time traces in the folder."),
                           sl_report_spell_count (report, n_traces));
  else if (run->trace != NULL && sl_run_is_build (run) &&
           sl_parts_count_earlier_runs (sl_trace_get_parts (run->trace)) > 0)
    sl_report_add_finding (
        report, NULL, SL_NO_TARGET, "%s",
        _ ("What follows on compiling is of this build alone, not of the earlier "
           "ones in the folder."));
  else if (n_compiles > 0 && !sl_run_is_build (run))
    sl_report_add_finding (report, NULL, SL_NO_TARGET, "%s",
                           _ ("To see inside the compiles, build with clang’s -ftime-trace and "
                              "open the build folder."));
}

static void
report_jobs (SlReport *report, const SlRun *run, SlJob *job)
{
  Context context = { get_log (run), .has_timeline = run->trace != NULL };
  g_autoptr (GArray) all = sl_trace_dup_jobs (context.trace, run->scope);
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (SlBuildJob));
  guint n_earlier = sl_parts_count_earlier_runs (sl_trace_get_parts (context.trace));
  SlRange extent = SL_RANGE_EMPTY;
  SlTimeSum work = 0;

  /* A job shares its time also with those that a filter leaves out. */
  for (guint i = 0; i < all->len; i++)
    {
      const SlBuildJob *one = &g_array_index (all, SlBuildJob, i);
      SlRange range = one->range;

      if (sl_item_set_has (run->scope.items, one->item))
        g_array_append_vals (jobs, one, 1);

      sl_range_include (&extent, range.start, range.end);
      work += range.end - range.start;
    }
  context.length = all->len > 0 ? extent.end - extent.start : 0;
  if (context.length > 0 && run->scope.items == NULL)
    add_findings (report, &context, jobs, work);
  tell_of_compiles (report, run, jobs);
  sl_report_add_fact (report,
                      (SlReportColumn){ "build_time", N_ ("Build time"), SL_VALUE_DURATION,
                                        .hidden_in = context.has_timeline ? 0 : SL_IN_WINDOW },
                      (SlValue){ .amount = context.length });
  sl_report_add_amount (report, "job_time", NULL, SL_VALUE_DURATION, work);
  sl_report_add_amount (report, "earlier_builds", n_earlier > 0 ? N_ ("Earlier builds") : NULL,
                        SL_VALUE_COUNT, n_earlier);
  add_table (report, jobs, context);
}

const SlAnalysis sl_analysis_jobs = { applies, .report = report_jobs };
