#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "cli/sl-loaded-run.h"
#include "cli/sl-terminal.h"

#define DEFAULT_TOP 10
#define DEFAULT_JSON_GAPS 100

typedef struct
{
  gboolean json;
  guint top;
  guint max_rows;
} Request;

static gboolean
has_thread (const SlRun *run)
{
  const GPtrArray *threads = sl_trace_get_threads (run->trace);

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_set_has (run->scope.lanes, threads->pdata[i]))
      return TRUE;
  return FALSE;
}

static SlExit
analyze (SlInvocation *invocation, const Request *request)
{
  g_auto (SlLoadedRun) loaded = { .max_rows = request->max_rows };
  g_autoptr (SlReport) report = NULL;
  SlExit status = sl_loaded_run_load (&loaded, invocation, invocation->files);

  if (status != SL_EXIT_DONE)
    return status;
  if (loaded.scope.lanes != NULL && !has_thread (&loaded))
    return sl_invocation_refuse (invocation, _ ("no lane with intervals matches “%s”"),
                                 invocation->lanes);
  report = sl_analyze (&loaded, NULL);
  if (request->top != G_MAXUINT && sl_run_is_build (&loaded))
    sl_report_add_amount (report, "top", NULL, SL_VALUE_COUNT, request->top);
  return sl_terminal_print (report, request->json, request->top);
}

static SlExit
run (SlInvocation *invocation)
{
  gboolean json = FALSE;
  int top = G_MININT;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("Only the first N rows of each table"), "N" },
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
    return analyze (invocation, &(Request){ json, (guint) top, (guint) top });
  return analyze (invocation, &(Request){ json, json ? G_MAXUINT : DEFAULT_TOP,
                                          json ? DEFAULT_JSON_GAPS : DEFAULT_TOP });
}

const SlCommand sl_command_analyze = {
  "analyze", N_ ("FILE|FOLDER…"),
  N_ ("Show where a C++ build, an accelerator or any trace spends its time"), run
};
