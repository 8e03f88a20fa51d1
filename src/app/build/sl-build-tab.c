#include "app/build/sl-build-tab.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-problems-report.h"
#include "analysis/sl-analyses.h"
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
open_row (GtkWidget *report, SlReportRow *row)
{
  SlTarget target =
      sl_report_table_locate (sl_report_row_get_table (row), sl_report_row_get_position (row));
  SlTraceTab *tab;

  if (target.file == NULL)
    return;
  tab = sl_window_open (SL_WINDOW (gtk_widget_get_root (report)), g_steal_pointer (&target.file),
                        NULL);
  if (sl_trace_tab_get_view (tab) != NULL)
    sl_view_show_target (sl_trace_tab_get_view (tab), &target);
  else
    g_signal_connect_data (tab, "loaded", G_CALLBACK (show_target),
                           g_memdup2 (&target, sizeof target), free_target, 0);
}

static void
show_folder (gpointer tab, gpointer data, const GError *error)
{
  SlReportView *report;

  if (error != NULL)
    {
      sl_report_tab_fail (tab, _ ("Cannot Analyze This Folder"), error);
      return;
    }
  report = sl_report_view_new ();
  sl_report_view_show (report, ((Reading *) data)->report);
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

static AdwTabPage *
add_tab (SlWindow *window, GFile *folder, const char *title)
{
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);
  AdwTabPage *page = sl_window_add_tab (window, GTK_WIDGET (sl_report_tab_new (folder)), title);

  adw_tab_page_set_tooltip (page, tooltip);
  return page;
}

void
sl_build_tab_open (SlWindow *window, GFile *folder)
{
  static const SlTaskType type = { read_folder, show_folder, reading_free };
  g_autofree char *title = sl_file_dup_title (folder);
  g_autofree char *activity = g_strdup_printf (_ ("Reading %s…"), title);
  AdwTabPage *page = find_tab (sl_window_get_tabs (window), folder);
  Reading *reading = g_new0 (Reading, 1);

  if (page == NULL)
    page = add_tab (window, folder, title);
  adw_tab_view_set_selected_page (sl_window_get_tabs (window), page);
  reading->roots = sl_named_files_new ();
  sl_named_files_add (reading->roots, folder, title);
  sl_report_tab_start (SL_REPORT_TAB (adw_tab_page_get_child (page)), activity, &type, reading);
}
