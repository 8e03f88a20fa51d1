#include "app/desktop/sl-shortcuts.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *title;
  const char *keys;    /* as for GtkShortcutLabel */
  const char *gesture; /* an entry with neither starts a group */
} Entry;

#define GROUP(title)                                                                               \
  {                                                                                                \
    title, NULL, NULL                                                                              \
  }
#define KEYS(title, keys)                                                                          \
  {                                                                                                \
    title, keys, NULL                                                                              \
  }
#define GESTURE(title, gesture)                                                                    \
  {                                                                                                \
    title, NULL, gesture                                                                           \
  }

static const Entry entries[] = {
  GROUP (N_ ("Moving in the Timeline")),
  KEYS (N_ ("Zoom in"), "w plus"),
  KEYS (N_ ("Zoom out"), "s minus"),
  KEYS (N_ ("Pan left or right"), "a d"),
  KEYS (N_ ("Scroll by a page"), "Page_Up Page_Down"),
  KEYS (N_ ("Zoom to the selection"), "f"),
  KEYS (N_ ("Zoom to the whole trace"), "Home <Control>0"),
  GESTURE (N_ ("Zoom at the pointer"), N_ ("Ctrl and scroll, or pinch")),
  GESTURE (N_ ("Pan"), N_ ("Drag, or Shift and scroll")),

  GROUP (N_ ("Selecting and Measuring")),
  KEYS (N_ ("Previous or next in the row"), "Left Right"),
  KEYS (N_ ("Parent or first child"), "Up Down"),
  KEYS (N_ ("Lane above or below"), "<Control>Up <Control>Down"),
  KEYS (N_ ("Follow a flow back or forward"), "bracketleft bracketright"),
  KEYS (N_ ("Measure the selection"), "r"),
  KEYS (N_ ("Measure the whole trace"), "<Control>a"),
  GESTURE (N_ ("Measure a range"), N_ ("Shift and drag, or drag the ruler")),
  KEYS (N_ ("Add a marker"), "m"),
  KEYS (N_ ("Remove all markers"), "<Shift>m"),
  KEYS (N_ ("Clear the selection, range or highlight"), "Escape"),

  GROUP (N_ ("Lanes")),
  KEYS (N_ ("Collapse or expand the lane"), "c"),
  KEYS (N_ ("Collapse or expand its process"), "<Shift>c"),
  KEYS (N_ ("Pin the lane to the top"), "p"),
  KEYS (N_ ("Hide the lane"), "h"),
  KEYS (N_ ("Show all lanes"), "<Shift>h"),
  KEYS (N_ ("Open the lane’s menu"), "Menu <Shift>F10"),

  GROUP (N_ ("Search")),
  KEYS (N_ ("Search"), "<Control>f"),
  KEYS (N_ ("Next match"), "Return <Control>g"),
  KEYS (N_ ("Previous match"), "<Shift>Return <Control><Shift>g"),

  GROUP (N_ ("Files")),
  KEYS (N_ ("Open files"), "<Control>o"),
  KEYS (N_ ("Open a build folder"), "<Control><Shift>o"),
  KEYS (N_ ("Import with options"), "<Control>i"),
  KEYS (N_ ("Reload"), "<Control>r F5"),
  KEYS (N_ ("Save as JSON"), "<Control>s"),
  KEYS (N_ ("Save the selected range"), "<Control><Shift>s"),
  KEYS (N_ ("Export a picture"), "<Control>e"),
  KEYS (N_ ("Copy the picture"), "<Control><Shift>c"),
  KEYS (N_ ("Undo"), "<Control>z"),

  GROUP (N_ ("Window")),
  KEYS (N_ ("Show or hide all flows"), "<Control><Shift>f"),
  KEYS (N_ ("Show or hide the legend"), "F9"),
  KEYS (N_ ("Show or hide the bottom panes"), "<Control>F9"),
  KEYS (N_ ("Go to a bottom pane"), "<Control>1...5"),
  KEYS (N_ ("Next tab"), "<Control>Tab"),
  KEYS (N_ ("Previous tab"), "<Control><Shift>Tab"),
  KEYS (N_ ("Close the tab"), "<Control>w"),
  KEYS (N_ ("Open the main menu"), "F10"),
  KEYS (N_ ("Keyboard Shortcuts"), "<Control>question F1"),
  KEYS (N_ ("Quit"), "<Control>q"),
};

static GtkWidget *
make_row (const Entry *entry)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (entry->title), NULL);
  GtkWidget *how = entry->keys != NULL ? gtk_shortcut_label_new (entry->keys)
                                       : gtk_label_new (_ (entry->gesture));

  if (entry->keys == NULL)
    gtk_widget_add_css_class (how, "dim-label");
  gtk_widget_set_valign (how, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), how);
  return row;
}

void
sl_shortcuts_present (GtkWindow *parent)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesGroup *group = NULL;
  AdwPreferencesWindow *window = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for", parent,
      "destroy-with-parent", TRUE, "default-width", 640, "default-height", 560, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].keys == NULL && entries[i].gesture == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (entries[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else
      adw_preferences_group_add (group, make_row (&entries[i]));
  adw_preferences_window_add (window, page);
  gtk_window_present (GTK_WINDOW (window));
}
