#include "app/compare/sl-compare-tab.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "window/sl-ui.h"

/* Walks the widgets on screen: each control needs a name, and Tab must get to it. */

#define MAX_STOPS 200

static gboolean
has_label_inside (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return *gtk_label_get_text (GTK_LABEL (widget)) != '\0';
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child) && has_label_inside (child))
      return TRUE;
  return FALSE;
}

static gboolean
is_button (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) ||
         ADW_IS_SPLIT_BUTTON (widget);
}

/* Our own widgets are controls if they take the focus. */
static gboolean
is_control (GtkWidget *widget)
{
  return is_button (widget) || GTK_IS_EDITABLE (widget) || GTK_IS_DROP_DOWN (widget) ||
         GTK_IS_SWITCH (widget) || GTK_IS_SCALE (widget) ||
         (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Sl") && !GTK_IS_WINDOW (widget) &&
          gtk_widget_get_focusable (widget));
}

static gboolean
is_named (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);

  return gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
         ((is_button (widget) || ADW_IS_ENTRY_ROW (widget)) && has_label_inside (widget));
}

static gboolean
is_notebook_arrow (GtkWidget *control)
{
  return g_str_equal (gtk_widget_get_css_name (control), "arrow");
}

/* Tab enters lists, rows of tabs and groups of radio buttons once, and the arrow keys do the rest.
 */
static gboolean
is_reached (GtkWidget *control, const GPtrArray *stops)
{
  GtkWidget *group = gtk_widget_get_ancestor (control, GTK_TYPE_LIST_BASE);

  if (group == NULL && GTK_IS_CHECK_BUTTON (control))
    group = gtk_widget_get_ancestor (control, GTK_TYPE_LIST_BOX);
  if (group == NULL && is_notebook_arrow (control))
    group = gtk_widget_get_ancestor (control, GTK_TYPE_NOTEBOOK);
  if (group == NULL)
    group = control;
  for (guint i = 0; i < stops->len; i++)
    if (stops->pdata[i] == group || gtk_widget_is_ancestor (stops->pdata[i], group) ||
        (ADW_IS_ACTION_ROW (stops->pdata[i]) &&
         adw_action_row_get_activatable_widget (stops->pdata[i]) == control))
      return TRUE;
  return FALSE;
}

static void
complain (GtkWidget *widget, const char *fault)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    g_string_append_printf (path, " < %s", G_OBJECT_TYPE_NAME (widget));
  g_test_message ("%s:%s", fault, path->str + 2);
  g_test_fail ();
}

static guint
audit_widget (GtkWidget *widget, const GPtrArray *stops)
{
  guint n_controls = 0;

  /* The toolkit answers for the last two, which have shortcuts in place of Tab stops. */
  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget) || ADW_IS_TAB_BAR (widget))
    return 0;
  if (is_control (widget))
    {
      if (!is_named (widget))
        complain (widget, "no name");
      if (gtk_widget_is_sensitive (widget) && !is_reached (widget, stops))
        complain (widget, "out of Tab's reach");
      return 1;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n_controls += audit_widget (child, stops);
  return n_controls;
}

static void
audit (gpointer window)
{
  g_autoptr (GPtrArray) stops = g_ptr_array_new_with_free_func (g_object_unref);

  sl_ui_settle ();
  for (guint i = 0; i < MAX_STOPS; i++)
    {
      g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
      if (gtk_window_get_focus (window) != NULL)
        g_ptr_array_add (stops, g_object_ref (gtk_window_get_focus (window)));

      /* A sidebar's row turns the page, and Tab skips what has not been laid out yet. */
      if (stops->len > 0 &&
          gtk_widget_get_ancestor (stops->pdata[stops->len - 1], GTK_TYPE_STACK_SIDEBAR) != NULL)
        sl_ui_settle ();
    }
  g_assert_cmpuint (audit_widget (window, stops), >, 1);
}

static void
activate (SlWindow *window, const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
  sl_ui_settle ();
}

static const char *
get_case (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "cases", name, NULL);
}

static void
test_pages (SlWindow *window)
{
  audit (window);
  sl_ui_open (window, sl_ui_write ("package.json", "{}"));
  audit (window);
  sl_ui_open (window, get_case ("cut-mid-event.json"));
  activate (window, "search");
  audit (window);
}

static void
test_panes (SlWindow *window)
{
  GtkNotebook *panes;

  sl_ui_open_example (window);
  sl_ui_key ("Right m ctrl+1");
  panes = sl_ui_find (window, GTK_TYPE_NOTEBOOK);
  for (int i = 0; i < gtk_notebook_get_n_pages (panes); i++)
    {
      gtk_notebook_set_current_page (panes, i);
      audit (window);
    }
}

static void
audit_dialog (SlWindow *window)
{
  GListModel *windows = gtk_window_get_toplevels ();
  g_autoptr (GtkWindow) dialog = NULL;

  sl_ui_settle ();
  dialog = g_list_model_get_item (windows, g_list_model_get_n_items (windows) - 1);
  g_assert_true (dialog != GTK_WINDOW (window));
  audit (dialog);
  gtk_window_destroy (dialog);
}

static void
test_dialogs (SlWindow *window)
{
  static const char *const actions[] = { "time-base", "export-picture", "compare" };
  SlTraceTab *tab = sl_ui_open (window, get_case ("android-trace.json"));
  g_autoptr (GFile) table = g_file_new_for_path (sl_ui_write ("t.csv", "name,start,end\na,1,2\n"));
  g_autoptr (GFile) counters = g_file_new_for_path (get_case ("snapdragon.csv"));
  g_autoptr (GListStore) traces = g_list_store_new (G_TYPE_FILE);

  sl_import_dialog_present (GTK_WIDGET (window), table, NULL, sl_ui_open_with);
  audit_dialog (window);
  sl_merge_dialog_present (tab, counters);
  audit_dialog (window);
  g_list_store_append (traces, sl_trace_tab_get_file (tab));
  sl_combine_dialog_present (tab, G_LIST_MODEL (traces));
  audit_dialog (window);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      activate (window, actions[i]);
      audit_dialog (window);
    }
}

static void
test_comparison_and_folder (SlWindow *window)
{
  const char *path =
      sl_ui_write ("a.json", "[{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':9},"
                             "{'ph':'X','name':'Source','ts':1,'dur':2,'args':{'detail':'a.h'}}]");
  g_autoptr (GFile) file = g_file_new_for_path (path);

  sl_compare_tab_open (window, sl_compare_side_new (file, NULL, NULL),
                       sl_compare_side_new (file, NULL, NULL));
  sl_ui_find_text (window, "Before: a.json");
  audit (window);
  sl_ui_open (window, sl_ui_get_path ("."));
  sl_ui_find_text (window, "Summary");
  audit (window);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();
  sl_ui_add_test ("/accessibility/pages", test_pages);
  sl_ui_add_test ("/accessibility/panes", test_panes);
  sl_ui_add_test ("/accessibility/dialogs", test_dialogs);
  sl_ui_add_test ("/accessibility/comparison-and-folder", test_comparison_and_folder);
  return sl_ui_run ();
}
