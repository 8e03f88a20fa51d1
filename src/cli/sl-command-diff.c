#include <glib/gi18n.h>

#include "analysis/build/sl-build-matching.h"
#include "analysis/sl-gate.h"
#include "base/sl-decimal.h"
#include "base/sl-strings.h"
#include "cli/sl-loaded-run.h"
#include "cli/sl-terminal.h"

#define DEFAULT_TOP 10
#define MAX_FILES_NAMED 10
#define LENGTH_METRIC "length"

typedef struct
{
  gboolean json;
  int top;
  char *limit_text;
  gint64 limit;
  char *metric;
  char **path_map;
} Request;

static void
warn_of_unmatched (const char *side, const GPtrArray *files)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *count = NULL;

  if (files == NULL || files->len == 0)
    return;
  for (guint i = 0; i < MIN (files->len, MAX_FILES_NAMED); i++)
    g_string_append (g_string_append (names, i > 0 ? ", " : ""), files->pdata[i]);
  g_string_append (names, files->len > MAX_FILES_NAMED ? ", …" : "");
  count = sl_format_count (files->len);
  sl_terminal_say (ngettext ("%s: %s file is on this side only: %s",
                             "%s: %s files are on this side only: %s", files->len),
                   side, count, names->str);
}

static SlExit
pronounce (const SlComparison *comparison,
           SlVerdict verdict,
           const Request *request,
           const SlProblem *loss)
{
  g_autofree char *shared = sl_comparison_describe (
      comparison, _ ("The files that both builds have went from %s to %s (%s)."),
      comparison->before_files.length, comparison->after_files.length);

  if (loss != NULL)
    {
      sl_terminal_say (_ ("%s: events were lost to damage, so --fail-above cannot judge this run. "
                          "Record it again"),
                       loss->file);
      return SL_EXIT_FAILED;
    }
  if (verdict == SL_VERDICT_UNKNOWN)
    {
      sl_terminal_say (_ ("The second build has fewer files and none of the first’s, so "
                          "--fail-above cannot judge it."));
      return SL_EXIT_FAILED;
    }
  /* Translators: the first %s is a whole sentence on how much a trace grew. */
  sl_terminal_say (_ ("%s That is more than --fail-above %s allows."),
                   verdict == SL_VERDICT_WHOLE_GREW ? comparison->length_summary : shared,
                   request->limit_text);
  return SL_EXIT_REGRESSION;
}

static SlExit
pronounce_figure (const SlComparison *comparison,
                  const SlFigureChange *culprit,
                  const Request *request)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autofree char *text = NULL;

  if (culprit != NULL)
    {
      text = sl_figure_change_describe (culprit, comparison->report->times.axis);
      sl_terminal_say (_ ("%s That is more than --fail-above %s allows."), text,
                       request->limit_text);
      return SL_EXIT_REGRESSION;
    }
  g_ptr_array_add (ids, (char *) LENGTH_METRIC);
  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const SlFigureChange *change = &g_array_index (comparison->changes, SlFigureChange, i);
      const SlKeyFigure *sides = change->sides;

      if (sl_figure_change_is_comparable (change) && !g_str_equal (sides[0].id, request->metric) &&
          !g_ptr_array_find_with_equal_func (ids, sides[0].id, g_str_equal, NULL))
        g_ptr_array_add (ids, (char *) sides[0].id);
    }
  g_ptr_array_add (ids, NULL);
  text = g_strjoinv (", ", (char **) ids->pdata);
  sl_terminal_say (_ ("“%s” cannot be judged: both runs must have it for the same tiles or "
                      "devices, and a total for as many calls or steps. --metric can judge: %s"),
                   request->metric, text);
  return SL_EXIT_FAILED;
}

static SlExit
report (const SlComparison *comparison, const Request *request, const SlProblem *loss)
{
  guint top = request->json ? G_MAXUINT : DEFAULT_TOP;
  gboolean by_figure =
      request->metric != NULL && !g_str_equal (request->metric, LENGTH_METRIC) && loss == NULL;
  const SlFigureChange *culprit = NULL;
  SlVerdict verdict = SL_VERDICT_PASSED;
  SlExit status;

  if (request->limit_text != NULL)
    {
      verdict = by_figure
                    ? sl_gate_judge_figure (comparison, request->metric, request->limit, &culprit)
                    : sl_gate_judge (comparison, request->limit, loss != NULL);
      sl_report_add_fact (comparison->report, (SlReportColumn){ "verdict", .type = SL_VALUE_TEXT },
                          (SlValue){ .text = sl_verdict_get_id (verdict) });
    }
  status = sl_terminal_print (comparison->report, request->json,
                              request->top >= 0 ? (guint) request->top : top);
  if (verdict == SL_VERDICT_PASSED)
    return status;
  return by_figure ? pronounce_figure (comparison, culprit, request)
                   : pronounce (comparison, verdict, request, loss);
}

static SlExit
compare (SlInvocation *invocation, const Request *request)
{
  char **paths = invocation->files;
  g_auto (SlLoadedRun) before = { 0 };
  g_auto (SlLoadedRun) after = { 0 };
  g_autoptr (SlComparison) comparison = NULL;
  g_autoptr (GError) error = NULL;
  SlExit status = sl_loaded_run_load_side (&before, invocation, paths[0]);
  const SlProblem *loss;

  if (status == SL_EXIT_DONE)
    status = sl_loaded_run_load_side (&after, invocation, paths[1]);
  if (status != SL_EXIT_DONE)
    return status;
  if ((comparison = sl_comparison_new (&before, &after, (const char *const *) request->path_map,
                                       NULL, &error)) == NULL)
    return sl_terminal_fail (error);
  if (request->limit_text != NULL && invocation->filter != NULL &&
      (comparison->before_length == 0 || comparison->after_length == 0))
    {
      sl_terminal_say (_ ("%s: no time passes the filter, so --fail-above cannot judge this run"),
                       comparison->before_length == 0 ? before.name : after.name);
      return SL_EXIT_FAILED;
    }
  warn_of_unmatched (before.name, comparison->before_files.unmatched);
  warn_of_unmatched (after.name, comparison->after_files.unmatched);
  loss = sl_problems_find_loss (sl_run_get_problems (&before));
  return report (comparison, request,
                 loss != NULL ? loss : sl_problems_find_loss (sl_run_get_problems (&after)));
}

static gboolean
parse_limit (Request *request)
{
  const char *text = request->limit_text;

  return sl_decimal_parse (text, strlen (text) - g_str_has_suffix (text, "%"), SL_PERCENT_SCALE,
                           &request->limit) == SL_DECIMAL_OK &&
         request->limit >= 0;
}

static SlExit
check_and_compare (SlInvocation *invocation, Request *request)
{
  if (request->top < 0 && request->top != G_MININT)
    return sl_invocation_refuse (invocation, _ ("--top takes a number that is not negative"));
  if (request->limit_text != NULL && !parse_limit (request))
    return sl_invocation_refuse (invocation,
                                 _ ("--fail-above takes a percentage such as 5 or 2.5, not “%s”"),
                                 request->limit_text);
  if (request->metric != NULL && request->limit_text == NULL)
    return sl_invocation_refuse (invocation, _ ("--metric needs --fail-above"));
  for (char **entry = request->path_map; entry != NULL && *entry != NULL; entry++)
    if (!sl_path_map_entry_is_valid (*entry))
      return sl_invocation_refuse (
          invocation, _ ("--path-map takes two folders, as in /old/src=/new/src, not “%s”"),
          *entry);
  if (g_strv_length (invocation->files) != 2)
    return sl_invocation_refuse (invocation, _ ("name two files or folders: before and after"));
  if (g_str_equal (invocation->files[0], "-") && g_str_equal (invocation->files[1], "-"))
    return sl_invocation_refuse (invocation, _ ("standard input can be only one of the two"));
  return compare (invocation, request);
}

static SlExit
run (SlInvocation *invocation)
{
  Request request = { .top = G_MININT };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &request.json, N_ ("Print JSON"), NULL },
    { "top", 0, 0, G_OPTION_ARG_INT, &request.top, N_ ("Only the first N rows of each table"),
      "N" },
    { "fail-above", 0, 0, G_OPTION_ARG_STRING, &request.limit_text,
      N_ ("Exit with 3 if the length grew by more than this"), N_ ("PERCENT") },
    { "metric", 0, 0, G_OPTION_ARG_STRING, &request.metric,
      N_ ("Judge this figure instead, such as median_call or median_step"), N_ ("NAME") },
    { "path-map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.path_map,
      N_ ("Match a folder of the first build with one of the second"), N_ ("OLD=NEW") },
    G_OPTION_ENTRY_NULL,
  };
  SlExit status = sl_invocation_parse (invocation, entries)
                      ? check_and_compare (invocation, &request)
                      : SL_EXIT_USAGE;

  g_free (request.limit_text);
  g_free (request.metric);
  g_strfreev (request.path_map);
  return status;
}

const SlCommand sl_command_diff = { "diff", N_ ("BEFORE AFTER"),
                                    N_ ("Compare two traces or builds by name"), run };
