#include <glib/gi18n.h>

#include "analysis/sl-examination.h"
#include "cli/sl-build-report.h"
#include "cli/sl-lane-report.h"
#include "cli/sl-loaded-run.h"
#include "cli/sl-terminal.h"
#include "cli/sl-trace-summary.h"
#include "export/sl-analysis-writer.h"
#include "model/sl-lane-filter.h"

#define DEFAULT_TOP 10
#define DEFAULT_JSON_GAPS 100

typedef struct
{
  gboolean json;
  const char *lanes;
  guint top;
  guint max_gaps;
  GString *out;
} Request;

static void
write_trace_json (const SlExamination *findings, const Request *request)
{
  SlAnalysisWriter writer = { request->out, sl_trace_get_axis (findings->use->trace),
                              request->top };

  sl_analysis_writer_begin (&writer);
  if (findings->build != NULL)
    sl_analysis_writer_add_build (&writer, findings->build);
  if (findings->kernels != NULL)
    sl_analysis_writer_add_kernels (&writer, findings->kernels);
  sl_analysis_writer_add_lanes (&writer, findings->use);
  sl_analysis_writer_add_overlaps (&writer, findings->overlaps);
  sl_analysis_writer_end (&writer);
}

static void
write_trace_report (const SlExamination *findings, const Request *request)
{
  SlTrace *trace = findings->use->trace;

  if (findings->build != NULL)
    sl_build_report_write (findings->build, NULL, request->top, request->out);
  else
    sl_trace_summary_write (trace, findings->use->range, NULL, request->out);
  if (findings->kernels != NULL)
    sl_kernel_report_write (sl_trace_get_axis (trace), findings->kernels, request->out);

  /* A compiler's one thread is always busy, which is no news. */
  if (findings->build == NULL || findings->overlaps->len > 0)
    sl_lane_report_write (findings->use, findings->overlaps, request->top, request->out);
}

static void
write_trace (const SlLoadedRun *run, const GPtrArray *chosen, const Request *request)
{
  g_autoptr (SlExamination) findings =
      sl_examination_new (run->trace, chosen, run->range, request->max_gaps, NULL);

  if (request->json)
    write_trace_json (findings, request);
  else
    write_trace_report (findings, request);
}

static void
write_folder_json (const SlBuildFolder *folder, const Request *request)
{
  SlAnalysisWriter writer = { request->out, sl_build_get_axis (folder->build), request->top };

  sl_analysis_writer_begin (&writer);
  sl_analysis_writer_add_count (&writer, "other_files", folder->n_passed_over);
  sl_analysis_writer_add_count (&writer, "files_with_warnings", folder->n_damaged);
  sl_analysis_writer_add_build (&writer, folder->build);
  sl_analysis_writer_add_files_as_lanes (&writer, folder->build);
  sl_analysis_writer_end (&writer);
}

static GPtrArray *
dup_chosen_lanes (SlTrace *trace, const char *pattern)
{
  g_autoptr (SlLaneFilter) filter = sl_lane_filter_new (pattern);
  const GPtrArray *threads = sl_trace_get_threads (trace);
  GPtrArray *chosen = g_ptr_array_new ();

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_filter_has_thread (filter, threads->pdata[i]))
      g_ptr_array_add (chosen, threads->pdata[i]);
  return chosen;
}

static SlExit
analyze (SlInvocation *invocation, const Request *request)
{
  g_auto (SlLoadedRun) loaded = { 0 };
  g_autoptr (GPtrArray) chosen = NULL;
  SlExit status = sl_loaded_run_load (&loaded, invocation, invocation->files);

  if (status != SL_EXIT_DONE)
    return status;
  if (request->lanes != NULL && loaded.trace == NULL)
    return sl_invocation_refuse (invocation, _ ("--lanes needs one timeline, not a build"));
  if (request->lanes != NULL &&
      (chosen = dup_chosen_lanes (loaded.trace, request->lanes))->len == 0)
    return sl_invocation_refuse (invocation, _ ("no lane with intervals matches “%s”"),
                                 request->lanes);

  if (loaded.trace != NULL)
    write_trace (&loaded, chosen, request);
  else if (request->json)
    write_folder_json (loaded.folder, request);
  else
    sl_build_report_write (loaded.folder->build, loaded.folder, request->top, request->out);
  return sl_terminal_flush (request->out);
}

static SlExit
run (SlInvocation *invocation)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *lanes = NULL;
  gboolean json = FALSE;
  int top = G_MININT;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("Only the first N rows of each table"), "N" },
    { "lanes", 0, 0, G_OPTION_ARG_STRING, &lanes,
      N_ ("Only the lanes whose process or name matches"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };

  if (!sl_invocation_parse_files (invocation, entries, FALSE))
    return SL_EXIT_USAGE;
  if (top < 0 && top != G_MININT)
    return sl_invocation_refuse (invocation, _ ("--top takes a number that is not negative"));
  if (invocation->files[0] == NULL)
    return sl_invocation_refuse (invocation,
                                 _ ("name a file or a folder, or - for standard input"));
  if (top >= 0)
    return analyze (invocation, &(Request){ json, lanes, (guint) top, (guint) top, out });
  return analyze (invocation, &(Request){ json, lanes, json ? G_MAXUINT : DEFAULT_TOP,
                                          json ? DEFAULT_JSON_GAPS : DEFAULT_TOP, out });
}

const SlCommand sl_command_analyze = {
  "analyze", N_ ("FILE|FOLDER…"),
  N_ ("Show where a C++ build, an accelerator or any trace spends its time"), run
};
