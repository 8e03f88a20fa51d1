#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* Lists markers and measurements with their notes, to go to, edit and remove. */
GtkWidget *sl_notes_pane_new (SlView *view);
