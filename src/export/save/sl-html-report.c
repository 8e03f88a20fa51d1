#include "export/save/sl-html-report.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-statistics-report.h"
#include "analysis/reports/sl-summary-report.h"
#include "export/save/sl-html-chart.h"
#include "report/sl-render.h"

#define MAX_ROWS 200

gboolean
sl_html_report_write (const SlWriteSetup *setup, GString *out, GError **error)
{
  SlScope scope = { setup->range, setup->lanes };
  g_autofree char *title = sl_trace_dup_name (setup->trace);
  g_autoptr (SlReportTable) names = sl_tabulate_names (setup->trace, scope, MAX_ROWS, setup->job);
  g_autoptr (SlReport) report = NULL;

  if (!sl_job_check (setup->job, error))
    return FALSE;
  report = sl_report_new (title, sl_report_table_get_times (names));
  sl_report_add_summary (report, setup->trace, scope, SL_IN_HTML);
  sl_report_take_table (report, g_steal_pointer (&names));
  sl_render_html_head (report, out);
  if (!sl_html_chart_write (setup, out, error))
    return FALSE;
  sl_render_html_tables (report, out, NULL);
  sl_render_html_element (
      "p", _ ("This page holds the trace itself. Open it in Spanlane to explore it."), out);
  return TRUE;
}
