#include "app/desktop/sl-help-window.h"
#include "window/sl-ui.h"

static GtkWindow *
open_help (SlWindow *window)
{
  GtkWindow *help;

  g_action_group_activate_action (G_ACTION_GROUP (window), "help", NULL);
  help = sl_ui_find (NULL, SL_TYPE_HELP_WINDOW);
  sl_ui_wait_until (gtk_window_is_active (help));
  return help;
}

static GtkWidget *
get_guide (GtkWindow *help)
{
  return adw_clamp_get_child (sl_ui_find (help, ADW_TYPE_CLAMP));
}

static GtkScrolledWindow *
get_scroller (GtkWindow *help)
{
  return GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (get_guide (help), GTK_TYPE_SCROLLED_WINDOW));
}

static GStrv
read_guide_lines (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (sl_test_get_path ("../docs/guide.md"), &text, NULL, NULL));
  return g_strsplit (text, "\n", -1);
}

static guint
count_children (GtkWidget *parent, GType type)
{
  guint count = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    count += G_OBJECT_TYPE (child) == type;
  return count;
}

static void
assert_shows_plain_runs (GtkWidget *guide, const char *line)
{
  g_auto (GStrv) runs =
      g_regex_split_simple ("^```.*|^ *(?:[-#]+|\\d+\\.) |\\]\\(.*?\\)|[][`|*_\\\\]", line, 0, 0);

  for (char **run = runs; *run != NULL; run++)
    if (!sl_ui_shows (guide, g_strstrip (*run)))
      g_error ("the Help window lacks \"%s\"", *run);
}

static void
test_shows_the_whole_guide (SlWindow *window)
{
  GtkWidget *guide = get_guide (open_help (window));
  g_auto (GStrv) lines = read_guide_lines ();
  guint n_pictures = 0;
  guint n_tables = 0;

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, "!["))
      n_pictures++;
    else if (g_regex_match_simple ("^\\|[-|: ]+$", *line, 0, 0))
      n_tables++;
    else
      assert_shows_plain_runs (guide, *line);
  g_assert_cmpuint (count_children (guide, GTK_TYPE_PICTURE), ==, n_pictures);
  g_assert_cmpuint (count_children (guide, GTK_TYPE_GRID), ==, n_tables);
  g_assert_false (sl_ui_shows (guide, "]("));
  g_assert_false (sl_ui_shows (guide, "`"));
}

static void
test_one_window_that_escape_closes (SlWindow *window)
{
  GtkWindow *help = open_help (window);

  gtk_window_present (GTK_WINDOW (window));
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  g_assert_true (open_help (window) == help);
  g_assert_cmpuint (g_list_model_get_n_items (gtk_window_get_toplevels ()), ==, 2);

  sl_ui_key ("Escape");
  sl_ui_wait_until (g_list_model_get_n_items (gtk_window_get_toplevels ()) == 1);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window)));
  g_assert_nonnull (gtk_widget_get_first_child (get_guide (open_help (window))));
}

static GtkWidget *
find_second_section (GtkWidget *guide)
{
  GtkWidget *child = gtk_widget_get_first_child (guide);

  for (guint n_seen = 0; child != NULL; child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_has_css_class (child, "title-2") && ++n_seen == 2)
      break;
  g_assert_nonnull (child);
  return child;
}

static void
go_to_second_section (GtkWindow *help)
{
  GtkWidget *heading = find_second_section (get_guide (help));
  graphene_rect_t bounds;

  sl_ui_click_text (sl_ui_find (help, GTK_TYPE_LIST_BOX), gtk_label_get_text (GTK_LABEL (heading)));
  g_assert_true (gtk_widget_compute_bounds (heading, GTK_WIDGET (get_scroller (help)), &bounds));
  g_assert_cmpfloat_with_epsilon (bounds.origin.y, 20, 20);
}

static int
get_marked_section (GtkListBox *contents)
{
  return gtk_list_box_row_get_index (gtk_list_box_get_selected_row (contents));
}

static void
test_contents_and_keys (SlWindow *window)
{
  GtkWindow *help = open_help (window);
  GtkListBox *contents = sl_ui_find (help, GTK_TYPE_LIST_BOX);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (get_scroller (help));
  double at_heading;

  g_assert_cmpint (get_marked_section (contents), ==, 0);
  sl_ui_screenshot ("help");
  sl_ui_key ("Next");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), >, 300);

  go_to_second_section (help);
  g_assert_cmpint (get_marked_section (contents), ==, 2);
  at_heading = gtk_adjustment_get_value (scroll);
  sl_ui_key ("Down");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), >, at_heading);
  sl_ui_key ("Up Up");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), <, at_heading);

  sl_ui_key ("End");
  g_assert_cmpint (get_marked_section (contents) + 1, ==,
                   count_children (GTK_WIDGET (contents), GTK_TYPE_LIST_BOX_ROW));
  sl_ui_key ("Home");
  g_assert_cmpint (get_marked_section (contents), ==, 0);
}

static void
test_contents_fold_away (SlWindow *window)
{
  GtkWindow *help = open_help (window);

  sl_ui_resize (help, 500, 600);
  g_assert_null (sl_ui_look_for_type (help, GTK_TYPE_LIST_BOX));
  sl_ui_click_text (help, "Contents");
  sl_ui_screenshot ("help-contents");
  go_to_second_section (help);
  g_assert_null (sl_ui_look_for_type (help, GTK_TYPE_LIST_BOX));
}

static void
assert_keeps_its_shape (GtkWidget *picture)
{
  GdkPaintable *image = gtk_picture_get_paintable (GTK_PICTURE (picture));

  g_assert_nonnull (image);
  g_assert_cmpfloat_with_epsilon ((double) gtk_widget_get_width (picture) /
                                      gtk_widget_get_height (picture),
                                  gdk_paintable_get_intrinsic_aspect_ratio (image), 0.02);
}

static void
photograph_pages (GtkWindow *help, const char *style)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (get_scroller (help));
  double height = gtk_adjustment_get_page_size (scroll);

  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_application (help)), "style",
                                  g_variant_new_string (style));
  for (int page = 0; page * height < gtk_adjustment_get_upper (scroll); page++)
    {
      g_autofree char *name = g_strdup_printf ("help-%s-%02d", style, page);

      gtk_adjustment_set_value (scroll, page * height);
      sl_ui_settle ();
      sl_ui_screenshot (name);
    }
}

static void
test_fits_a_small_screen (SlWindow *window)
{
  GtkWindow *help;

  sl_ui_resize (window, 800, 600);
  help = open_help (window);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (help)), <=, 800);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (help)), <=, 600);
  sl_ui_resize (help, 800, 600);
  photograph_pages (help, "light");
  photograph_pages (help, "dark");

  sl_ui_resize (help, 500, 400);
  sl_ui_screenshot ("help-narrow");
  for (GtkWidget *child = gtk_widget_get_first_child (get_guide (help)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      g_assert_cmpint (gtk_widget_get_width (child), <, 500);
      if (GTK_IS_PICTURE (child))
        assert_keeps_its_shape (child);
    }
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/help/shows-the-whole-guide", test_shows_the_whole_guide);
  sl_ui_add_test ("/help/one-window-that-escape-closes", test_one_window_that_escape_closes);
  sl_ui_add_test ("/help/contents-and-keys", test_contents_and_keys);
  sl_ui_add_test ("/help/contents-fold-away", test_contents_fold_away);
  sl_ui_add_test ("/help/fits-a-small-screen", test_fits_a_small_screen);
  return sl_ui_run ();
}
