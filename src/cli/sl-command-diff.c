#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "analysis/sl-gate.h"
#include "base/sl-decimal.h"
#include "base/sl-strings.h"
#include "cli/sl-loaded-run.h"
#include "cli/sl-terminal.h"
#include "cli/sl-text-table.h"
#include "export/sl-analysis-writer.h"

#define DEFAULT_TOP 10
#define MAX_FILES_NAMED 10

typedef struct
{
  gboolean json;
  int top;
  char *limit_text;
  gint64 limit;
} Request;

/* Frees its arguments. */
static char *
join_sides (char *before, char *after)
{
  char *both = g_strdup_printf ("%s → %s", before, after);

  g_free (before);
  g_free (after);
  return both;
}

static char *
format_times (SlAxis axis, SlTimeSum before, SlTimeSum after)
{
  return join_sides (before != 0 ? sl_time_format_cell (axis, before) : g_strdup ("0"),
                     after != 0 ? sl_time_format_cell (axis, after) : g_strdup ("0"));
}

static void
write_changes (SlAxis axis, const SlChangeTable *list, guint top, GString *out)
{
  const char *titles[] = { _ ("Change"), _ ("Self"), _ ("Total"), _ ("Count"), _ ("Name"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);

  for (guint i = 0; i < MIN (list->changes->len, top); i++)
    {
      const SlChange *row = &g_array_index (list->changes, SlChange, i);

      sl_text_table_take (table, sl_format_change (axis, sl_change_get (row, list->is_by_total)));
      sl_text_table_take (table, format_times (axis, row->before.self, row->after.self));
      sl_text_table_take (table, format_times (axis, row->before.total, row->after.total));
      sl_text_table_take (table, join_sides (sl_format_count (row->before.count),
                                             sl_format_count (row->after.count)));
      sl_text_table_take (table, g_strdup (row->name));
    }
  sl_text_table_write_section (table, list->title,
                               list->is_by_total ? _ ("“Change” is that of the total time.") : NULL,
                               sl_terminal_get_width (), out);
}

static void
write_report (const SlComparison *comparison, char **paths, guint top, GString *out)
{
  SlChangeTable table;
  g_autofree char *names = join_sides (sl_printable (paths[0], -1), sl_printable (paths[1], -1));
  g_autofree char *summary = sl_comparison_describe (comparison);

  g_string_append_printf (out, "%s\n  %s\n  %s\n", names, summary,
                          _ ("Rows are ordered by the change in self time, the largest first."));
  for (guint i = 0; sl_comparison_get_table (comparison, i, &table); i++)
    write_changes (comparison->axis, &table, top, out);
}

static void
write_json (const SlComparison *comparison, const char *verdict, guint top, GString *out)
{
  SlAnalysisWriter writer = { out, comparison->axis, top };

  sl_analysis_writer_begin (&writer);
  if (verdict != NULL)
    sl_analysis_writer_add_text (&writer, "verdict", verdict);
  sl_analysis_writer_add_comparison (&writer, comparison);
  sl_analysis_writer_end (&writer);
}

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

static char *
describe_shared_files (const SlComparison *self)
{
  g_autofree char *before = sl_time_format (self->axis, self->before_files.length);
  g_autofree char *after = sl_time_format (self->axis, self->after_files.length);
  g_autofree char *growth = sl_format_growth (self->before_files.length, self->after_files.length);

  return g_strdup_printf (_ ("The files that both builds have went from %s to %s (%s)."), before,
                          after, growth);
}

static SlExit
pronounce (const SlComparison *comparison,
           SlVerdict verdict,
           const Request *request,
           const SlProblem *loss)
{
  g_autofree char *summary = verdict == SL_VERDICT_WHOLE_GREW ? sl_comparison_describe (comparison)
                                                              : describe_shared_files (comparison);

  if (verdict == SL_VERDICT_UNKNOWN)
    {
      sl_terminal_say (_ ("%s: events were lost to damage, so --fail-above cannot judge this run. "
                          "Record it again"),
                       loss->file);
      return SL_EXIT_FAILED;
    }
  /* Translators: the first %s is a whole sentence on how much a trace grew. */
  sl_terminal_say (_ ("%s That is more than --fail-above %s allows."), summary,
                   request->limit_text);
  return SL_EXIT_REGRESSION;
}

static SlExit
report (const SlComparison *comparison, char **paths, const Request *request, const SlProblem *loss)
{
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean judges = request->limit_text != NULL;
  SlVerdict verdict =
      judges ? sl_gate_judge (comparison, request->limit, loss != NULL) : SL_VERDICT_PASSED;
  SlExit status;

  warn_of_unmatched (paths[0], comparison->before_files.unmatched);
  warn_of_unmatched (paths[1], comparison->after_files.unmatched);
  if (request->json)
    write_json (comparison, judges ? sl_verdict_get_id (verdict) : NULL,
                request->top >= 0 ? (guint) request->top : G_MAXUINT, out);
  else
    write_report (comparison, paths, request->top >= 0 ? (guint) request->top : DEFAULT_TOP, out);
  status = sl_terminal_flush (out);
  return verdict == SL_VERDICT_PASSED ? status : pronounce (comparison, verdict, request, loss);
}

static const SlProblems *
get_problems (const SlLoadedRun *loaded)
{
  return loaded->trace != NULL ? sl_trace_get_problems (loaded->trace) : loaded->folder->problems;
}

static const SlProblem *
find_loss (const SlLoadedRun *before, const SlLoadedRun *after)
{
  const SlProblem *loss = sl_problems_find_loss (get_problems (before));

  return loss != NULL ? loss : sl_problems_find_loss (get_problems (after));
}

static SlRun
as_run (const SlLoadedRun *loaded, const char *name)
{
  return (SlRun){ name, loaded->trace, loaded->folder != NULL ? loaded->folder->build : NULL,
                  loaded->range };
}

static SlExit
compare (SlInvocation *invocation, const Request *request)
{
  char **paths = invocation->files;
  g_auto (SlLoadedRun) before = { 0 };
  g_auto (SlLoadedRun) after = { 0 };
  g_autoptr (SlComparison) comparison = NULL;
  g_autoptr (GError) error = NULL;
  SlExit status = sl_loaded_run_load (&before, invocation, (char *[]){ paths[0], NULL });
  SlRun runs[2];

  if (status == SL_EXIT_DONE)
    status = sl_loaded_run_load (&after, invocation, (char *[]){ paths[1], NULL });
  if (status != SL_EXIT_DONE)
    return status;
  runs[0] = as_run (&before, paths[0]);
  runs[1] = as_run (&after, paths[1]);
  comparison = sl_comparison_new (&runs[0], &runs[1], NULL, &error);
  return comparison != NULL ? report (comparison, paths, request, find_loss (&before, &after))
                            : sl_terminal_fail (error);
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
    G_OPTION_ENTRY_NULL,
  };
  SlExit status = sl_invocation_parse (invocation, entries)
                      ? check_and_compare (invocation, &request)
                      : SL_EXIT_USAGE;

  g_free (request.limit_text);
  return status;
}

const SlCommand sl_command_diff = { "diff", N_ ("BEFORE AFTER"),
                                    N_ ("Compare two traces or builds by name"), run };
