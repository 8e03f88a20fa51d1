#pragma once

#include <gtk/gtk.h>

/* Reads a tab's folder anew. FALSE if it cannot just now, so that it is asked again. */
typedef gboolean (*SlRebuildFunc) (GtkWidget *tab);

/* Calls @reload after each rebuild of @folder, once that has come to rest and while @tab is on
 * screen. It ends with the tab, or on finding that @folder is a file. */
void sl_build_watch_attach (GtkWidget *tab, GFile *folder, SlRebuildFunc reload);
