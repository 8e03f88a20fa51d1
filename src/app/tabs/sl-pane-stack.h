#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* The panes under a timeline, as the pages of a notebook. Each is made when it is first seen. */
GtkNotebook *sl_pane_stack_new (SlView *view);

/* FALSE if there is no such pane. */
gboolean sl_pane_stack_choose (GtkNotebook *panes, const char *name);
const char *sl_pane_stack_get_chosen (GtkNotebook *panes);

/* For while it is closed: a strip with a button for each pane. */
GtkWidget *sl_pane_strip_new (void);
