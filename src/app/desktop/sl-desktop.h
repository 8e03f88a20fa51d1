#pragma once

#include "app/window/sl-window.h"

/* Each gives a new window one feature, and has a line in sl-application.c. */
void sl_drop_attach (SlWindow *window);
void sl_help_attach (SlWindow *window);
void sl_open_elsewhere_attach (SlWindow *window);
void sl_recent_files_attach (SlWindow *window);
void sl_reload_attach (SlWindow *window);
void sl_shortcuts_attach (SlWindow *window);
