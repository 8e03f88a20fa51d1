#include "analysis/sl-analyses.h"

/* In the order in which they are shown. */
#define FOR_EACH_ANALYSIS(DO)                                                                      \
  DO (sl_analysis_summary)                                                                         \
  DO (sl_analysis_jobs)                                                                            \
  DO (sl_analysis_build)                                                                           \
  DO (sl_analysis_stacks)                                                                          \
  DO (sl_analysis_system)                                                                          \
  DO (sl_analysis_gpu)                                                                             \
  DO (sl_analysis_kernels)                                                                         \
  DO (sl_analysis_names)                                                                           \
  DO (sl_analysis_lanes)

#define DECLARE(name) extern const SlAnalysis name;
#define LIST(name) &(name),

FOR_EACH_ANALYSIS (DECLARE)

static const SlAnalysis *const analyses[] = { FOR_EACH_ANALYSIS (LIST) };

SlReport *
sl_analyze (const SlRun *run, SlJob *job)
{
  g_autoptr (SlReport) report = sl_report_new (run->name, sl_run_get_times (run));

  sl_report_add_filter (report, run->scope.filter);
  for (gsize i = 0; i < G_N_ELEMENTS (analyses) && !sl_job_is_cancelled (job); i++)
    if (analyses[i]->report != NULL && analyses[i]->applies (run))
      analyses[i]->report (report, run, job);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&report);
}

SlReport *
sl_measure (const SlRun *run, const SlRun *other, SlJob *job)
{
  SlReport *report = sl_report_new (run->name, sl_run_get_times (run));

  for (gsize i = 0; i < G_N_ELEMENTS (analyses) && !sl_job_is_cancelled (job); i++)
    if (analyses[i]->measure != NULL && analyses[i]->applies (run) && analyses[i]->applies (other))
      analyses[i]->measure (report, run, job);
  return report;
}

void
sl_explain (SlExplanation *explanation)
{
  SlRun run = { .trace = explanation->trace, .scope = SL_SCOPE_ALL };

  for (gsize i = 0; i < G_N_ELEMENTS (analyses); i++)
    if (analyses[i]->explain != NULL && analyses[i]->applies (&run))
      analyses[i]->explain (explanation);
}
