#include "export/save/sl-html-report.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-statistics-report.h"
#include "analysis/reports/sl-summary-report.h"
#include "export/save/sl-html-chart.h"
#include "report/sl-figures.h"
#include "report/sl-render.h"
#include "views/sl-view-file.h"

#define MAX_NAMES 200
#define MAX_ROWS 20

/* A page of a range holds only that, so it says nothing of the rest. */
static SlViewState *
dup_view (const SlWriteSetup *setup)
{
  SlViewState *view = setup->view != NULL ? sl_view_state_copy (setup->view) : sl_view_state_new ();

  sl_view_state_fit (view, setup->trace);
  sl_identity_clear (&view->selection);
  if (setup->excerpt == NULL)
    return view;
  sl_view_state_forget_place (view);
  for (guint i = view->notes->len; i > 0; i--)
    if (sl_range_is_empty (
            sl_range_clip (g_array_index (view->notes, SlNote, i - 1).time, setup->scope.range)))
      g_array_remove_index (view->notes, i - 1);
  return view;
}

static void
write_notes (const GArray *notes, SlTrace *trace, GString *out)
{
  if (sl_notes_count_worded (notes) > 0)
    sl_render_html_element ("h2", _ ("Notes"), out);
  for (guint i = 0; i < notes->len; i++)
    {
      const SlNote *note = &g_array_index (notes, SlNote, i);
      g_autofree char *heading = sl_note_dup_heading (note, trace);
      g_autofree char *place = sl_format_period (trace, note->time);

      if (sl_note_is_worded (note))
        sl_render_html_note (heading, place, note->text, out);
    }
}

static SlReport *
make_report (const SlWriteSetup *setup)
{
  g_autofree char *title = sl_trace_dup_name (setup->trace);
  SlRun run = { title, setup->trace, NULL, setup->scope, MAX_ROWS };
  g_autoptr (SlReport) report = sl_analyze (&run, setup->job);
  SlReportTable *names =
      report != NULL ? sl_tabulate_names (setup->trace, run.scope, MAX_NAMES, setup->job) : NULL;

  if (names == NULL)
    return NULL;
  if (sl_run_is_build (&run))
    sl_report_add_summary (report, setup->trace, run.scope, SL_IN_HTML);
  sl_report_take_table (report, names);
  return g_steal_pointer (&report);
}

gboolean
sl_html_report_write (const SlWriteSetup *setup, GString *out, GError **error)
{
  g_autoptr (SlViewState) view = dup_view (setup);
  g_autofree char *view_line = setup->view != NULL ? sl_view_state_dup_page_line (view) : NULL;
  g_autoptr (SlReport) report = make_report (setup);

  if (!sl_job_check (setup->job, error))
    return FALSE;
  sl_render_html_head (report, view_line != NULL ? view_line : "", out);
  if (!sl_html_chart_write (setup, view, out, error))
    return FALSE;
  write_notes (view->notes, setup->trace, out);
  sl_render_html_tables (report, MAX_NAMES, out, NULL);
  sl_render_html_element (
      "p", _ ("This page holds the trace itself. Open it in Spanlane to explore it."), out);
  return TRUE;
}
