#include <glib/gi18n.h>

#include "analysis/reports/sl-gpu-tables.h"

/* The tables of operators, of kernels, and of what the host does while a device is idle. */

typedef struct
{
  SlGpuCost cost;
  SlTimeSum whole;
} Row;

static const char *
get_name (const SlGpuRun *run, const SlGpuCost *cost)
{
  return cost->longest != SL_NO_ITEM ? sl_trace_get_string (run->trace, cost->name)
                                     : _ ("(in no operator)");
}

static void
fill_cost (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlGpuRun *run = context;
  const Row *row = data;
  SlItem longest = row->cost.longest;

  *sl_value_list_add (values) = (SlValue){
    .text = get_name (run, &row->cost),
    .whole_text =
        longest != SL_NO_ITEM
            ? sl_trace_get_string (run->trace, sl_trace_get_spans (run->trace)[longest].name)
            : NULL,
  };
  *sl_value_list_add (values) = (SlValue){ row->cost.count, .is_absent = longest == SL_NO_ITEM };
  sl_value_list_add_amount (values, row->cost.time);
  sl_value_list_add_share (values, row->cost.time, row->whole);
}

static void
locate_longest (gpointer run, gconstpointer row, SlTarget *target)
{
  *target = sl_target_of_item (((SlGpuRun *) run)->trace, ((const Row *) row)->cost.longest);
}

static SlTimeSum
add_up (const GArray *costs)
{
  SlTimeSum sum = 0;

  for (guint i = 0; i < costs->len; i++)
    sum += g_array_index (costs, SlGpuCost, i).time;
  return sum;
}

static void
add_table (SlReport *report, SlGpuRun *run, SlTableKind kind, const GArray *costs, SlTimeSum whole)
{
  g_autoptr (GArray) rows = g_array_sized_new (FALSE, FALSE, sizeof (Row), costs->len);

  for (guint i = 0; i < costs->len; i++)
    g_array_append_vals (rows, &(Row){ g_array_index (costs, SlGpuCost, i), whole }, 1);
  kind.fill = fill_cost;
  kind.locate = locate_longest;
  kind.order = kind.columns[2].id;
  kind.hidden_in = rows->len == 0 ? SL_FOR_PEOPLE : 0;
  sl_report_add_gpu_table (report, &kind, rows, run);
}

/* The sentences around it are about one device each. */
static void
say_it_is_of_all (SlReport *report, const SlGpuRun *run, guint n_before)
{
  SlReportFinding *last;
  g_autofree char *text = NULL;

  if (run->devices->len == 1 || report->findings->len == n_before)
    return;
  last = &g_array_index (report->findings, SlReportFinding, n_before);
  /* Translators: %s is a whole sentence. */
  text = g_strdup_printf (_ ("All devices together: %s"), last->text);
  last->text = g_string_chunk_insert (report->strings, text);
}

void
sl_report_add_idle_time (SlReport *report, SlGpuRun *run)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("On the host"), .type = SL_VALUE_TEXT },
    { "count", N_ ("Count"), .type = SL_VALUE_COUNT },
    { "idle", N_ ("Idle"), .type = SL_VALUE_DURATION },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
  };
  g_autoptr (GArray) costs = sl_gpu_sum_idle_time (run);
  const SlGpuCost *named = (gconstpointer) costs->data;
  guint n_findings = report->findings->len;
  SlTimeSum idle = 0;

  for (guint i = 0; i < run->devices->len; i++)
    idle += sl_gpu_run_get_device (run, i)->idle;
  add_table (report, run,
             (SlTableKind){ "idle_causes", N_ ("While the GPU is idle"),
                            N_ ("What the thread that launches the next work does meanwhile: its "
                                "outermost operator, or else an annotation or call."),
                            SL_COLUMNS (columns) },
             costs, idle);
  if (costs->len == 0)
    return;
  if (named->longest == SL_NO_ITEM && costs->len > 1)
    sl_report_add_finding (
        report, "idle_causes", sl_target_of_item (run->trace, named[1].longest),
        _ ("For %s of the idle time, the host is in no operator. Next comes “%s”, with %s."),
        sl_report_spell_share (report, named->time, idle),
        sl_report_spell_name (report, get_name (run, &named[1])),
        sl_report_spell_share (report, named[1].time, idle));
  else if (named->longest != SL_NO_ITEM)
    sl_report_add_finding (report, "idle_causes", sl_target_of_item (run->trace, named->longest),
                           _ ("On the host, %s covers the most idle time: %s, or %s."),
                           sl_report_spell_name (report, get_name (run, named)),
                           sl_report_spell_time (report, named->time),
                           sl_report_spell_share (report, named->time, idle));
  say_it_is_of_all (report, run, n_findings);
}

void
sl_report_add_gpu_costs (SlReport *report, SlGpuRun *run)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("Name"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "launches", N_ ("Launches"), SL_VALUE_COUNT, .role = SL_COMPARISON_FIGURE },
    { "gpu_time", N_ ("GPU time"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
  };
  g_autoptr (GArray) operators = sl_gpu_sum_by_operator (run);
  g_autoptr (GArray) families = sl_gpu_sum_by_family (run);
  gboolean by_operator = 2 * add_up (operators) > add_up (families);
  const SlGpuCost *top = (gconstpointer) (by_operator ? operators : families)->data;
  guint n_findings = report->findings->len;

  add_table (report, run,
             (SlTableKind){ "operators", N_ ("Operators"),
                            N_ ("The GPU time of the work that each operator launches itself."),
                            SL_COLUMNS (columns) },
             operators, add_up (families));
  add_table (report, run,
             (SlTableKind){
                 "kernel_families", N_ ("Kernels"),
                 N_ ("Kernels that differ only in namespace or template arguments share a row."),
                 SL_COLUMNS (columns) },
             families, add_up (families));
  if (families->len > 0)
    sl_report_add_finding (report, by_operator ? "operators" : "kernel_families",
                           sl_target_of_item (run->trace, top->longest_work),
                           _ ("%s takes the most GPU time: %s, or %s."),
                           sl_report_spell_name (report, get_name (run, top)),
                           sl_report_spell_time (report, top->time),
                           sl_report_spell_share (report, top->time, add_up (families)));
  say_it_is_of_all (report, run, n_findings);
}
