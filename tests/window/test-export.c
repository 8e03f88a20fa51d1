#include "app/compare/sl-compare-tab.h"
#include "app/dialogs/sl-export-dialog.h"
#include "window/sl-ui.h"

static GtkWindow *
open_dialog (void)
{
  GtkWindow *dialog;

  sl_ui_key ("ctrl+e");
  dialog = sl_ui_find (NULL, SL_TYPE_EXPORT_DIALOG);
  sl_ui_wait_until (gtk_window_is_active (dialog));
  return dialog;
}

static void
choose (GtkWindow *dialog, const char *row, const char *keys)
{
  sl_ui_click_text (dialog, row);
  sl_ui_key (keys);
}

static void
test_png (SlWindow *window)
{
  g_autoptr (GdkTexture) picture = NULL;
  GtkWindow *dialog;

  sl_ui_open_example (window);
  sl_ui_click_item (window, "load_batch");
  sl_ui_key ("f");
  dialog = open_dialog ();
  g_assert_nonnull (sl_ui_look_for_text (dialog, "Current view"));
  sl_ui_click (sl_ui_find (dialog, ADW_TYPE_ENTRY_ROW));
  sl_ui_key ("ctrl+a");
  sl_ui_type ("First batch");
  choose (dialog, "Scale", "Down Return");
  sl_ui_wait_until (sl_ui_shows (dialog, "3,200 × "));
  sl_ui_screenshot ("export-dialog");
  sl_ui_click_text (dialog, "Export…");
  sl_ui_choose_file (sl_ui_get_path ("out.png"));
  sl_ui_find_text (window, "Exported out.png");
  picture = gdk_texture_new_from_filename (sl_ui_get_path ("out.png"), NULL);
  g_assert_cmpint (gdk_texture_get_width (picture), ==, 3200);
  g_assert_true (sl_ui_file_holds ("out.png", "First batch"));
}

static void
test_pdf_of_selection (SlWindow *window)
{
  GtkWindow *dialog;

  sl_ui_open_example (window);
  dialog = open_dialog ();
  choose (dialog, "Show", "Down Down Return");
  sl_ui_find_text (dialog, "Select an interval or measure a range first");
  sl_ui_key ("Escape");

  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_click_item (window, "ProfilerStep#1");
  sl_ui_key ("r");
  dialog = open_dialog ();
  g_assert_nonnull (sl_ui_look_for_text (dialog, "Selection"));
  choose (dialog, "Format", "Down Down Return");
  sl_ui_click_text (dialog, "Export…");
  sl_ui_choose_file (sl_ui_get_path ("out.pdf"));
  g_assert_true (sl_ui_file_holds ("out.pdf", "%PDF-"));
}

static void
export_svg (SlWindow *window, GtkWindow *dialog)
{
  sl_ui_click_text (dialog, "Export…");
  sl_ui_choose_file (sl_ui_get_path ("out.svg"));
  sl_ui_find_text (window, "Exported out.svg");
}

static void
test_column_of_a_paper (SlWindow *window)
{
  GtkWindow *dialog;

  sl_ui_open_example (window);
  dialog = open_dialog ();
  choose (dialog, "Size", "Down Return");
  sl_ui_wait_until (sl_ui_shows (dialog, "8.5 × "));
  sl_ui_screenshot ("export-column");
  export_svg (window, dialog);
  g_assert_true (sl_ui_file_holds ("out.svg", "width=\"241pt\""));
}

static void
test_comparison_on_a_slide (SlWindow *window)
{
  g_autoptr (GFile) before =
      g_file_new_for_path (sl_ui_write ("a.json", "[{'ph':'X','name':'a','ts':0,'dur':9}]"));
  g_autoptr (GFile) after =
      g_file_new_for_path (sl_ui_write ("b.json", "[{'ph':'X','name':'a','ts':50,'dur':20}]"));
  GtkWindow *dialog;

  sl_compare_tab_open (window, sl_compare_side_new (before, NULL, NULL),
                       sl_compare_side_new (after, NULL, NULL));
  sl_ui_settle ();
  dialog = open_dialog ();
  g_assert_cmpstr (gtk_editable_get_text (sl_ui_find (dialog, ADW_TYPE_ENTRY_ROW)), ==,
                   "a.json → b.json");
  choose (dialog, "Size", "Down Down Down Return");
  sl_ui_screenshot ("export-comparison");
  export_svg (window, dialog);
  g_assert_true (sl_ui_file_holds ("out.svg", "width=\"960pt\" height=\"540pt\""));
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer texture)
{
  *(GdkTexture **) texture =
      gdk_clipboard_read_texture_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_copy (SlWindow *window)
{
  g_autoptr (GdkTexture) picture = NULL;

  sl_ui_open_example (window);
  sl_ui_key ("ctrl+shift+c");
  sl_ui_find_text (window, "Picture copied");
  gdk_clipboard_read_texture_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_pasted,
                                    &picture);
  sl_ui_wait_until (g_atomic_pointer_get (&picture) != NULL);
  g_assert_cmpint (gdk_texture_get_width (picture), ==, 1600);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/export/png", test_png);
  sl_ui_add_test ("/export/pdf-of-selection", test_pdf_of_selection);
  sl_ui_add_test ("/export/column-of-a-paper", test_column_of_a_paper);
  sl_ui_add_test ("/export/comparison-on-a-slide", test_comparison_on_a_slide);
  sl_ui_add_test ("/export/copy", test_copy);
  return sl_ui_run ();
}
