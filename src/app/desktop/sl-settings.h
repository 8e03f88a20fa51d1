#pragma once

#include "app/window/sl-window.h"

/* The application's GSettings, whether it is installed or runs from the build folder. */
GSettings *sl_settings_new (void);

/* Gives @window the size and panes of the last one, and keeps its own when it goes. */
void sl_settings_remember_window (SlWindow *window);
