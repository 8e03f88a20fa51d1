#include "app/build/sl-build-tab.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-problems-report.h"
#include "analysis/sl-analyses.h"
#include "app/build/sl-build-watch.h"
#include "app/report/sl-findings-view.h"
#include "app/tabs/sl-report-tab.h"
#include "app/widgets/sl-files.h"

typedef struct
{
  GArray *roots;
  SlReport *report;
} Reading;

static void
read_folder (gpointer data, SlJob *job, GError **error)
{
  Reading *reading = data;
  g_autoptr (SlBuildFolder) folder =
      sl_build_folder_read (reading->roots, &(SlReadOptions){ 0 }, job, error);

  if (folder == NULL)
    return;
  reading->report =
      sl_analyze (&(SlRun){ folder->name, .folder = folder, .scope = SL_SCOPE_ALL }, job);
  if (sl_job_check (job, error))
    sl_report_add_problems (reading->report, folder->problems);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_array_unref (reading->roots);
  g_clear_pointer (&reading->report, sl_report_unref);
  g_free (reading);
}

static void
show_target (SlTraceTab *tab, SlTarget *target)
{
  sl_view_show_target (sl_trace_tab_get_view (tab), target);
  g_signal_handlers_disconnect_by_func (tab, show_target, target);
}

static void
free_target (gpointer target, GClosure *closure)
{
  g_free (target);
}

static void
open_target (GtkWidget *source, const SlTarget *wanted)
{
  SlTarget target = *wanted;
  SlTraceTab *tab;

  if (target.file == NULL)
    return;
  tab = sl_window_open (SL_WINDOW (gtk_widget_get_root (source)), g_steal_pointer (&target.file),
                        NULL);
  if (sl_trace_tab_get_view (tab) != NULL)
    sl_view_show_target (sl_trace_tab_get_view (tab), &target);
  else
    g_signal_connect_data (tab, "loaded", G_CALLBACK (show_target),
                           g_memdup2 (&target, sizeof target), free_target, 0);
}

static void
open_row (GtkWidget *report, SlReportRow *row)
{
  SlTarget target =
      sl_report_table_locate (sl_report_row_get_table (row), sl_report_row_get_position (row));

  open_target (report, &target);
}

/* The first table stands under the summary. */
static void
choose_table (SlSections *sections, const char *id)
{
  sl_sections_choose (sections, sl_sections_get (sections, id) != NULL ? id : "summary");
}

static void
put_findings (SlSections *sections, SlReport *report)
{
  GtkWidget *findings = sl_findings_view_new (report);

  g_signal_connect (findings, "target-chosen", G_CALLBACK (open_target), NULL);
  g_signal_connect_object (findings, "table-chosen", G_CALLBACK (choose_table), sections,
                           G_CONNECT_SWAPPED);
  sl_sections_put (sections, "findings", _ ("Findings"), findings);
}

static void
show_folder (gpointer tab, gpointer data, const GError *error)
{
  SlReportView *report = sl_report_tab_get_report (tab);
  g_autofree char *chosen =
      report != NULL ? g_strdup (sl_sections_get_chosen (sl_report_view_get_sections (report)))
                     : NULL;

  if (error != NULL)
    {
      sl_report_tab_fail (tab, _ ("Cannot Analyze This Folder"), error);
      return;
    }
  report = sl_report_view_new ();
  put_findings (sl_report_view_get_sections (report), ((Reading *) data)->report);
  sl_report_view_show (report, ((Reading *) data)->report);
  choose_table (sl_report_view_get_sections (report), chosen != NULL ? chosen : "summary");
  g_signal_connect (report, "row-activated", G_CALLBACK (open_row), NULL);
  sl_report_tab_show (tab, GTK_WIDGET (report), report);
}

GFile *
sl_build_tab_get_folder (GtkWidget *child)
{
  return SL_IS_REPORT_TAB (child) ? sl_report_tab_get_folder (SL_REPORT_TAB (child)) : NULL;
}

static AdwTabPage *
find_tab (AdwTabView *tabs, GFile *folder)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (tabs, i);
      GFile *shown = sl_build_tab_get_folder (adw_tab_page_get_child (page));

      if (shown != NULL && g_file_equal (shown, folder))
        return page;
    }
  return NULL;
}

static const SlTaskType reading_type = { read_folder, show_folder, reading_free };

static Reading *
reading_new (GFile *folder)
{
  g_autofree char *title = sl_file_dup_title (folder);
  Reading *reading = g_new0 (Reading, 1);

  reading->roots = sl_named_files_new ();
  sl_named_files_add (reading->roots, folder, title);
  return reading;
}

static gboolean
reload (GtkWidget *tab)
{
  return sl_report_tab_start_again (SL_REPORT_TAB (tab), &reading_type,
                                    reading_new (sl_build_tab_get_folder (tab)));
}

static AdwTabPage *
add_tab (SlWindow *window, GFile *folder, const char *title)
{
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);
  AdwTabPage *page = sl_window_add_tab (window, GTK_WIDGET (sl_report_tab_new (folder)), title);

  adw_tab_page_set_tooltip (page, tooltip);
  sl_build_watch_attach (adw_tab_page_get_child (page), folder, reload);
  return page;
}

void
sl_build_tab_open (SlWindow *window, GFile *folder)
{
  g_autofree char *title = sl_file_dup_title (folder);
  g_autofree char *activity = g_strdup_printf (_ ("Reading %s…"), title);
  AdwTabPage *page = find_tab (sl_window_get_tabs (window), folder);

  if (page == NULL)
    page = add_tab (window, folder, title);
  adw_tab_view_set_selected_page (sl_window_get_tabs (window), page);
  sl_report_tab_start (SL_REPORT_TAB (adw_tab_page_get_child (page)), activity, &reading_type,
                       reading_new (folder));
}
