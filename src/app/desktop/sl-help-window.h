#pragma once

#include <adwaita.h>

/* Shows docs/guide.md, which build-aux/convert-guide has made into widgets. */

#define SL_TYPE_HELP_WINDOW (sl_help_window_get_type ())
G_DECLARE_FINAL_TYPE (SlHelpWindow, sl_help_window, SL, HELP_WINDOW, AdwWindow)

/* Presents the application's one Help window, and makes it if there is none. */
void sl_help_window_present (GtkWindow *asker);
