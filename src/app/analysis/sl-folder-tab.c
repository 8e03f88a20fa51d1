#include "app/analysis/sl-folder-tab.h"

#include <glib/gi18n.h>

#include "app/analysis/sl-build-sections.h"
#include "app/analysis/sl-data-table.h"
#include "app/analysis/sl-slow-page.h"
#include "app/widgets/sl-files.h"
#include "base/sl-strings.h"

#define FOLDER_KEY "sl-build-folder"

typedef struct
{
  GArray *roots;
  SlBuildFolder *folder;
} Reading;

static SlValue
get_problem_value (gpointer context, gconstpointer row, guint column)
{
  return sl_value_text (*(char *const *) row);
}

static void
clear_line (gpointer line)
{
  g_free (*(char **) line);
}

void
sl_sections_put_problems (SlSections *sections, const SlProblems *problems)
{
  static const SlTableColumn column = { N_ ("Problem"), SL_COLUMN_MAIN, SL_NAME_WIDTH };
  static const SlDataTableType type = { N_ ("Problems"),   &column, 1,   0,
                                        get_problem_value, NULL,    NULL };
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (char *));
  g_autofree char *count = sl_format_count (sl_problems_get_length (problems));
  g_autofree char *title = g_strdup_printf (_ ("Problems (%s)"), count);

  g_array_set_clear_func (lines, clear_line);
  for (guint i = 0; i < sl_problems_get_length (problems); i++)
    g_array_append_vals (lines, &(char *){ sl_problem_to_string (sl_problems_get (problems, i)) },
                         1);
  if (lines->len > 0)
    sl_sections_put_advised (sections, "problems", title,
                             _ ("These files count as far as they could be read."),
                             sl_data_table_new (&type, lines, NULL, NULL));
}

static void
read_folder (gpointer data, SlJob *job, GError **error)
{
  Reading *reading = data;

  reading->folder = sl_build_folder_read (reading->roots, &(SlReadOptions){ 0 }, job, error);
}

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_array_unref (reading->roots);
  g_clear_pointer (&reading->folder, sl_build_folder_unref);
  g_free (reading);
}

static void
show_folder (gpointer page, gpointer data, const GError *error)
{
  const Reading *reading = data;
  g_autoptr (SlBuildSource) source = NULL;
  SlSections *sections;

  if (error != NULL)
    {
      sl_slow_page_fail (page, _ ("Cannot Analyze This Folder"), error);
      return;
    }
  source = sl_build_source_new_for_folder (reading->folder, page);
  sections = sl_sections_new ();
  sl_build_sections_put (sections, source);
  sl_sections_put_problems (sections, reading->folder->problems);
  sl_slow_page_show (page, GTK_WIDGET (sections));
}

GFile *
sl_folder_tab_get_folder (GtkWidget *child)
{
  return g_object_get_data (G_OBJECT (child), FOLDER_KEY);
}

static AdwTabPage *
find_tab (AdwTabView *tabs, GFile *folder)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (tabs, i);
      GFile *shown = sl_folder_tab_get_folder (adw_tab_page_get_child (tab));

      if (shown != NULL && g_file_equal (shown, folder))
        return tab;
    }
  return NULL;
}

static AdwTabPage *
add_tab (SlWindow *window, GFile *folder, const char *title)
{
  g_autofree char *place = g_file_get_parse_name (folder);
  g_autofree char *tooltip = g_markup_escape_text (place, -1);
  SlSlowPage *page = sl_slow_page_new ();
  AdwTabPage *tab;

  g_object_set_data_full (G_OBJECT (page), FOLDER_KEY, g_object_ref (folder), g_object_unref);
  tab = sl_window_add_tab (window, GTK_WIDGET (page), title);
  adw_tab_page_set_tooltip (tab, tooltip);
  return tab;
}

void
sl_folder_tab_open (SlWindow *window, GFile *folder)
{
  static const SlTaskType type = { read_folder, show_folder, reading_free };
  g_autofree char *title = sl_file_dup_title (folder);
  g_autofree char *activity = g_strdup_printf (_ ("Reading %s…"), title);
  AdwTabPage *tab = find_tab (sl_window_get_tabs (window), folder);
  Reading *reading = g_new0 (Reading, 1);

  if (tab == NULL)
    tab = add_tab (window, folder, title);
  adw_tab_view_set_selected_page (sl_window_get_tabs (window), tab);
  reading->roots = sl_named_files_new ();
  sl_named_files_add (reading->roots, folder, title);
  sl_slow_page_start (SL_SLOW_PAGE (adw_tab_page_get_child (tab)), activity, &type, reading);
}
