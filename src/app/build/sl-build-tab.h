#pragma once

#include "app/window/sl-window.h"
#include "base/sl-problems.h"

/* Opens the tab of a build folder, or goes to it and reads the folder again. sl_window_open() does
 * this for any GFile that turns out to be a folder. */
void sl_build_tab_open (SlWindow *window, GFile *folder);

/* NULL unless @child is such a tab's. */
GFile *sl_build_tab_get_folder (GtkWidget *child);
