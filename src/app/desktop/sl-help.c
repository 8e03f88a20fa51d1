#include <glib/gi18n.h>

#include "app/desktop/sl-desktop.h"
#include "app/desktop/sl-help-window.h"

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_help_window_present (window);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  adw_show_about_window (window, "application-name", _ ("Spanlane"), "application-icon", APP_ID,
                         "version", PACKAGE_VERSION, "developer-name", _ ("The Spanlane authors"),
                         "comments", _ ("Explore traces on a timeline"), "copyright",
                         _ ("© 2026 The Spanlane authors"), "license-type", GTK_LICENSE_MIT_X11,
                         /* Translators: who made this translation. Say so if it is a model. */
                         "translator-credits", _ ("translator-credits"), NULL);
}

void
sl_help_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "about", .activate = on_about },
    { .name = "help", .activate = on_help },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
