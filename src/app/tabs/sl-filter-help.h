#pragma once

#include <gtk/gtk.h>

/* A button that shows how filters are written. */
GtkWidget *sl_filter_help_new (void);
