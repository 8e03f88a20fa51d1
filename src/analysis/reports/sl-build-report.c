#include <glib/gi18n.h>

#include "analysis/reports/sl-build-tables.h"
#include "analysis/reports/sl-costs.h"
#include "analysis/reports/sl-includes-report.h"
#include "analysis/sl-analyses.h"

#define LEAST_SHARE_DIVISOR 50

static void
add_phase (SlReport *report, const char *id, const char *title, SlTimeSum time, SlTimeSum whole)
{
  sl_report_add_fact (report, (SlReportColumn){ id, title, .type = SL_VALUE_DURATION },
                      (SlValue){ .amount = time, .whole = whole });
}

static void
add_phases (SlReport *report, const SlCompile *sums)
{
  add_phase (report, "compile_time", N_ ("Compile time"), sums->compile, 0);
  add_phase (report, "frontend_time", N_ ("Frontend"), sums->frontend, sums->compile);
  add_phase (report, "backend_time", N_ ("Backend"), sums->backend, sums->compile);
  add_phase (report, "header_time", N_ ("In headers"), sums->headers, sums->compile);
  add_phase (report, "template_time", N_ ("In templates"), sums->templates, sums->compile);
  sl_report_add_amount (report, "template_count", NULL, SL_VALUE_COUNT, sums->template_count);
}

static guint64
count_instantiations (SlBuild *build)
{
  const GArray *rows = sl_build_get_rows (build, SL_SUBJECT_INSTANTIATION);
  guint64 count = 0;

  for (guint i = 0; i < rows->len; i++)
    count += g_array_index (rows, SlBuildRow, i).cost.count;
  return count;
}

static void
add_facts (SlReport *report, const SlBuildTables *tables)
{
  SlBuild *build = tables->build;
  const SlBuildFolder *folder = tables->folder;
  const SlCompile *sums = sl_build_get_sums (build);

  sl_report_add_amount (report, "files",
                        sl_build_tables_have_files (tables) ? N_ ("Time traces") : NULL,
                        SL_VALUE_COUNT, sl_build_get_compiles (build)->len);
  if (folder != NULL)
    {
      sl_report_add_amount (report, "other_files",
                            folder->n_passed_over > 0 ? N_ ("Other JSON files") : NULL,
                            SL_VALUE_COUNT, folder->n_passed_over);
      sl_report_add_amount (report, "files_with_warnings",
                            folder->n_damaged > 0 ? N_ ("With warnings") : NULL, SL_VALUE_COUNT,
                            folder->n_damaged);
    }
  sl_report_add_amount (report, "bytes", N_ ("Size"), SL_VALUE_SIZE, sums->size);
  sl_report_add_amount (report, "events", N_ ("Events read"), SL_VALUE_COUNT, sums->events);
  if (tables->scope.items == NULL)
    add_phases (report, sums);
  sl_report_add_amount (report, NULL, N_ ("Instantiations"), SL_VALUE_COUNT,
                        count_instantiations (build));
}

/* A folder has no one timeline to lead to. */
static SlTarget
aim_at_longest (const SlRun *run, const char *name)
{
  SlTarget target = SL_NO_TARGET;
  gint64 longest = -1;
  guint32 number;

  if (run->trace == NULL || !sl_trace_find_string (run->trace, name, &number))
    return target;
  for (SlItem item = 0; item < sl_trace_get_n_items (run->trace); item++)
    {
      const SlSpan *span = &sl_trace_get_spans (run->trace)[item];

      if (span->name == number && span->end - span->start > longest &&
          sl_span_reaches (span, run->scope.range))
        {
          longest = span->end - span->start;
          target = (SlTarget){ { span->start, span->end }, .item = item };
        }
    }
  return target;
}

static void
add_findings (SlReport *report, const SlRun *run, const SlCompile *sums)
{
  gboolean headers_lead = sums->headers >= sums->templates;

  if (sums->frontend + sums->backend > 0)
    sl_report_add_finding (
        report, "summary",
        aim_at_longest (run, sums->frontend >= sums->backend ? "Frontend" : "Backend"),
        _ ("Compiling takes %s: %s in the frontend and %s in the backend."),
        sl_report_spell_time (report, sums->compile),
        sl_report_spell_share (report, sums->frontend, sums->compile),
        sl_report_spell_share (report, sums->backend, sums->compile));
  if (sums->headers + sums->templates > 0)
    sl_report_add_finding (
        report, sl_subject_get_list_id (headers_lead ? SL_SUBJECT_HEADER : SL_SUBJECT_TEMPLATE),
        aim_at_longest (run, headers_lead ? SL_CLANG_HEADER : "InstantiateFunction"),
        _ ("Headers take %s of the compile time, and templates %s. An instantiation within a "
           "header counts for both."),
        sl_report_spell_share (report, sums->headers, sums->compile),
        sl_report_spell_share (report, sums->templates, sums->compile));
}

static void
tell_of_first_root (SlReport *report, const SlBuildTables *tables)
{
  const GArray *roots = sl_build_get_rows (tables->build, SL_SUBJECT_ROOT);
  const SlBuildRow *root = &g_array_index (roots, SlBuildRow, 0);
  SlTimeSum whole = sl_build_get_sums (tables->build)->compile;

  if (roots->len > 0 && root->cost.total > whole / LEAST_SHARE_DIVISOR)
    sl_report_add_finding (
        report, sl_subject_get_list_id (SL_SUBJECT_ROOT), SL_NO_TARGET,
        ngettext ("Instantiating “%s” takes %s in %s place, %s of the compile time.",
                  "Instantiating “%s” takes %s in %s places, %s of the compile time.",
                  root->cost.count),
        sl_report_spell_name (report, root->name), sl_report_spell_time (report, root->cost.total),
        sl_report_spell_count (report, root->cost.count),
        sl_report_spell_share (report, root->cost.total, whole));
}

static void
report_build (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (SlBuildTables) tables = sl_build_tables_new (run);

  if (run->scope.items == NULL)
    sl_report_add_includes (report, tables);
  tell_of_first_root (report, tables);
  if (run->scope.items == NULL)
    add_findings (report, run, sl_build_get_sums (tables->build));
  add_facts (report, tables);
  sl_report_add_amount (report, "has_losses", NULL, SL_VALUE_COUNT,
                        sl_problems_find_loss (sl_run_get_problems (run)) != NULL);
  if (run->scope.items == NULL)
    sl_report_take_table (report, sl_build_tabulate_files (tables));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_ROOT));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_HEADER));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_TEMPLATE_FAMILY));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_TEMPLATE));
  sl_report_take_table (report, sl_build_tabulate_frequent_templates (tables));
  sl_report_take_table (report, sl_build_tabulate_instantiations (tables));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_FUNCTION));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_FUNCTION_FAMILY));
  sl_report_take_table (report, sl_build_tabulate_subject (tables, SL_SUBJECT_EVENT));
  if (tables->folder != NULL)
    sl_report_take_table (report, sl_build_tabulate_files_as_lanes (tables));
}

static GArray *
append_costs (GArray *costs, SlBuild *build, SlSubject subject)
{
  const GArray *rows = sl_build_get_rows (build, subject);

  for (guint i = 0; i < rows->len; i++)
    {
      const SlBuildRow *row = &g_array_index (rows, SlBuildRow, i);

      g_array_append_vals (costs, &(SlNamedCost){ row->name, subject, row->cost }, 1);
    }
  return costs;
}

static void
measure_subject (SlReport *report, SlBuild *build, SlSubject subject, gboolean is_for_people)
{
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (SlNamedCost));

  /* The work of these is done in the scopes inside them. */
  (subject == SL_SUBJECT_ROOT || subject == SL_SUBJECT_FUNCTION
       ? sl_report_add_total_costs
       : sl_report_add_costs) (report, sl_subject_get_list_id (subject),
                               is_for_people ? sl_subject_get_title (subject) : NULL,
                               append_costs (costs, build, subject), build);
}

static void
measure_build (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (SlBuildTables) tables = sl_build_tables_new (run);
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (SlNamedCost));
  SlBuild *build = tables->build;

  sl_report_add_amount (report, "compile_time", NULL, SL_VALUE_DURATION,
                        sl_build_get_sums (build)->compile);
  sl_report_measure_includes (report, tables);
  measure_subject (report, build, SL_SUBJECT_ROOT, TRUE);
  append_costs (append_costs (costs, build, SL_SUBJECT_TEMPLATE), build, SL_SUBJECT_HEADER);
  sl_report_add_leading_costs (report, N_ ("Templates and headers"), costs, build);
  measure_subject (report, build, SL_SUBJECT_TEMPLATE, FALSE);
  measure_subject (report, build, SL_SUBJECT_HEADER, FALSE);
  measure_subject (report, build, SL_SUBJECT_TEMPLATE_FAMILY, TRUE);
  measure_subject (report, build, SL_SUBJECT_FUNCTION, TRUE);
  measure_subject (report, build, SL_SUBJECT_FUNCTION_FAMILY, FALSE);
  measure_subject (report, build, SL_SUBJECT_EVENT, TRUE);
}

const SlAnalysis sl_analysis_build = { sl_run_is_build, report_build, .measure = measure_build };
