#include <glib/gi18n.h>

#include "app/desktop/sl-desktop.h"

/* Keys are separated by spaces. An entry with only a title starts a group. */
typedef struct
{
  const char *title;
  const char *action;
  const char *accelerators; /* of the action, wherever the focus is */
  const char
      *keys; /* for the focused widget; without accelerators, the action gets what it leaves */
  const char *gesture;
} Entry;

static const Entry entries[] = {
  { .title = N_ ("Moving in the Timeline") },
  { N_ ("Zoom in"), .keys = "w plus" },
  { N_ ("Zoom out"), .keys = "s minus" },
  { N_ ("Pan left or right"), .keys = "a d" },
  { N_ ("Scroll by a page"), .keys = "Page_Up Page_Down" },
  { N_ ("Zoom to the selection"), .keys = "f" },
  { N_ ("Zoom to the whole trace"), "win.fit-all", "<Control>0", .keys = "Home" },
  { N_ ("Zoom at the pointer"), .gesture = N_ ("Ctrl and scroll, or pinch") },
  { N_ ("Pan"), .gesture = N_ ("Drag, or Shift and scroll") },

  { .title = N_ ("Selecting and Measuring") },
  { N_ ("Previous or next in the row"), .keys = "Left Right" },
  { N_ ("Parent or first child"), .keys = "Up Down" },
  { N_ ("Lane above or below"), .keys = "<Control>Up <Control>Down" },
  { N_ ("Follow a flow back or forward"), .keys = "bracketleft bracketright" },
  { N_ ("Go to the thread that ended a wait"), .keys = "bracketleft" },
  { N_ ("Measure the selection"), .keys = "r" },
  { N_ ("Measure the whole trace"), .keys = "<Control>a" },
  { N_ ("Measure a range"), .gesture = N_ ("Shift and drag, or drag the ruler") },
  { N_ ("Add a marker"), .keys = "m" },
  { N_ ("Remove the markers that have no note"), .keys = "<Shift>m" },
  { N_ ("Write a note"), .keys = "n" },
  { N_ ("Clear the selection, range or highlight"), .keys = "Escape" },

  { .title = N_ ("Lanes") },
  { N_ ("Collapse or expand the lane"), .keys = "c" },
  { N_ ("Collapse or expand its process"), .keys = "<Shift>c" },
  { N_ ("Pin the lane to the top"), .keys = "p" },
  { N_ ("Hide the lane"), .keys = "h" },
  { N_ ("Rename the lane"), .keys = "F2" },
  { N_ ("Move the lane up or down"), .keys = "<Alt>Up <Alt>Down" },
  { N_ ("Show all lanes"), .keys = "<Shift>h" },
  { N_ ("Open the lane’s menu"), .keys = "Menu <Shift>F10" },

  { .title = N_ ("Search") },
  { N_ ("Search"), "win.search", .accelerators = "<Control>f" },
  { N_ ("Next match"), "win.step-search(1)", "<Control>g", .keys = "Return" },
  { N_ ("Previous match"), "win.step-search(-1)", "<Control><Shift>g", .keys = "<Shift>Return" },

  { .title = N_ ("Files") },
  { N_ ("Open files"), "win.open", .accelerators = "<Control>o" },
  { N_ ("Open a build folder"), "win.open-folder", .accelerators = "<Control><Shift>o" },
  { N_ ("Import with options"), "win.import::any", .accelerators = "<Control>i" },
  { N_ ("Reload"), "win.reload", .accelerators = "<Control>r F5" },
  { N_ ("Save as JSON"), "win.save-as::.json", .accelerators = "<Control>s" },
  { N_ ("Follow the file as it grows"), "win.follow", .accelerators = "<Control><Shift>r" },
  { N_ ("Save the selected range, or the matches"), "win.save-range",
    .accelerators = "<Control><Shift>s" },
  { N_ ("Save the view"), "win.save-as::.spanlane", .accelerators = "<Control>d" },
  { N_ ("Export a picture"), "win.export-picture", .accelerators = "<Control>e" },
  { N_ ("Copy the picture"), "win.copy-picture", .accelerators = "<Control><Shift>c" },
  { N_ ("Undo"), "win.undo", .keys = "<Control>z" },
  { N_ ("Redo"), "win.redo", .keys = "<Control><Shift>z" },

  { .title = N_ ("Bottom Panes") },
  { N_ ("Selection"), "win.show-pane::selection", .accelerators = "<Control>1" },
  { N_ ("Statistics"), "win.show-pane::statistics", .accelerators = "<Control>2" },
  { N_ ("Events"), "win.show-pane::events", .accelerators = "<Control>3" },
  { N_ ("Analysis"), "win.show-pane::analysis", .accelerators = "<Control>4" },
  { N_ ("Problems"), "win.show-pane::problems", .accelerators = "<Control>5" },
  { N_ ("Notes"), "win.show-pane::notes", .accelerators = "<Control>6" },
  { N_ ("Query"), "win.show-pane::query", .accelerators = "<Control>7" },
  { N_ ("Run the query"), .keys = "<Control>Return" },

  { .title = N_ ("Window") },
  { N_ ("Show or hide all flows"), "win.show-flows", .accelerators = "<Control><Shift>f" },
  { N_ ("Show or hide the legend"), "win.show-legend", .accelerators = "F9" },
  { N_ ("Show or hide the bottom panes"), "win.show-panes", .accelerators = "<Control>F9" },
  { N_ ("Next tab"), .keys = "<Control>Tab" },
  { N_ ("Previous tab"), .keys = "<Control><Shift>Tab" },
  { N_ ("Close the tab"), "win.close-tab", .accelerators = "<Control>w" },
  { N_ ("Open the main menu"), .keys = "F10" },
  { N_ ("Keyboard Shortcuts"), "win.shortcuts", .accelerators = "<Control>question" },
  { N_ ("Help"), "win.help", .accelerators = "F1" },
  { N_ ("Quit"), "app.quit", .accelerators = "<Control>q" },
};

static GtkWidget *
make_row (const Entry *entry)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (entry->title), NULL);
  g_autofree char *keys =
      g_strjoin (" ", entry->keys != NULL ? entry->keys : "", entry->accelerators, NULL);
  GtkWidget *how = entry->gesture == NULL ? gtk_shortcut_label_new (g_strstrip (keys))
                                          : gtk_label_new (_ (entry->gesture));

  if (entry->gesture != NULL)
    gtk_widget_add_css_class (how, "dim-label");
  gtk_widget_set_valign (how, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), how);
  return row;
}

/* Unlike GtkShortcutsWindow, this scrolls, and so fits a small screen. */
static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer parent)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesGroup *group = NULL;
  AdwPreferencesWindow *window = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for", parent,
      "destroy-with-parent", TRUE, "default-width", 640, "default-height", 560, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].action == NULL && entries[i].keys == NULL && entries[i].gesture == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (entries[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else
      adw_preferences_group_add (group, make_row (&entries[i]));
  adw_preferences_window_add (window, page);
  gtk_window_present (GTK_WINDOW (window));
}

static void
bind_keys (GtkWindow *window, const Entry *entry)
{
  if (entry->accelerators != NULL)
    {
      g_auto (GStrv) accelerators = g_strsplit (entry->accelerators, " ", -1);

      gtk_application_set_accels_for_action (gtk_window_get_application (window), entry->action,
                                             (const char *const *) accelerators);
    }
  else if (entry->action != NULL)
    {
      GtkEventController *controller = gtk_shortcut_controller_new ();

      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (entry->keys),
                            gtk_named_action_new (entry->action)));
      gtk_widget_add_controller (GTK_WIDGET (window), controller);
    }
}

void
sl_shortcuts_attach (SlWindow *window)
{
  static const GActionEntry entry = { .name = "shortcuts", .activate = on_shortcuts };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    bind_keys (GTK_WINDOW (window), &entries[i]);
}
