#pragma once

#include "app/window/sl-window.h"

/* Gives @window the size and panes of the last one, and keeps its own when it goes. */
void sl_settings_remember_window (SlWindow *window);
