#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* Sets the view's filter as the user types, and steps through the matches. It ends the search by
 * hiding itself. */
#define SL_TYPE_SEARCH_BAR (sl_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (SlSearchBar, sl_search_bar, SL, SEARCH_BAR, GtkBox)

GtkWidget *sl_search_bar_new (SlView *view);

/* @direction is -1 or 1. */
void sl_search_bar_step (SlSearchBar *bar, int direction);
