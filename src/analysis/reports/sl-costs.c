#include "analysis/reports/sl-costs.h"

#include <glib/gi18n.h>

static void
fill_cost (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlNamedCost *row = data;

  sl_value_list_add_text (values, row->name);
  sl_value_list_add_text (values, sl_subject_get_id (row->subject));
  sl_value_list_add_amount (values, row->cost.self);
  sl_value_list_add_amount (values, row->cost.total);
  sl_value_list_add_amount (values, row->cost.count);
}

static void
add_table (SlReport *report, SlTableKind kind, const GArray *costs, SlBuild *build)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("Name"), SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "kind", NULL, SL_VALUE_TEXT, .role = SL_COMPARISON_KEY },
    { "self", N_ ("Self"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "total", N_ ("Total"), SL_VALUE_DURATION, .role = SL_COMPARISON_FIGURE },
    { "count", N_ ("Count"), SL_VALUE_COUNT, .role = SL_COMPARISON_FIGURE },
  };

  kind.columns = columns;
  kind.n_columns = G_N_ELEMENTS (columns);
  kind.fill = fill_cost;
  sl_report_take_table (
      report,
      sl_report_table_new (&kind, report->times, costs, build != NULL ? sl_build_ref (build) : NULL,
                           build != NULL ? (GDestroyNotify) sl_build_unref : NULL));
}

void
sl_report_add_costs (SlReport *report,
                     const char *id,
                     const char *title,
                     const GArray *costs,
                     SlBuild *build)
{
  add_table (report,
             (SlTableKind){ id, title, N_ ("“Change” is that of the self time."), .order = "self" },
             costs, build);
}

void
sl_report_add_total_costs (SlReport *report,
                           const char *id,
                           const char *title,
                           const GArray *costs,
                           SlBuild *build)
{
  add_table (
      report,
      (SlTableKind){ id, title, N_ ("“Change” is that of the total time."), .order = "total" },
      costs, build);
}

void
sl_report_add_leading_costs (SlReport *report,
                             const char *title,
                             const GArray *costs,
                             SlBuild *build)
{
  sl_report_add_costs (report, "names", title, costs, build);
  add_table (report,
             (SlTableKind){ "totals", N_ ("By total time"),
                            N_ ("“Change” is that of the total time."), .hidden_in = SL_IN_JSON,
                            .order = "total" },
             costs, build);
}
