#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* The menu of an argument, which filters, groups or colours by it. */

GMenuModel *sl_argument_menu_new (const char *path, SlSlice value);

/* Gives @widget the actions that such menus inside it use. */
void sl_argument_menu_attach (GtkWidget *widget, SlView *view);
