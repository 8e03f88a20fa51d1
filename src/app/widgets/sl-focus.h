#pragma once

#include <gtk/gtk.h>

/* Values for GtkWidgetClass.focus. */

/* For a container with its own grab_focus, which GTK would use for Tab too, skipping children. */
gboolean sl_focus_children_in_order (GtkWidget *widget, GtkDirectionType direction);

/* For a long list: Tab leaves it, where GTK would stop at every row. */
gboolean sl_focus_as_one_stop (GtkWidget *widget, GtkDirectionType direction);
