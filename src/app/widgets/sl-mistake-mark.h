#pragma once

#include <gtk/gtk.h>

/* Shows what is wrong with the text of a search entry: it underlines the place, and once typing
 * pauses, a bubble points there with the message. Without an @error it takes that off. */
void sl_entry_show_mistake (GtkEditable *entry, const GError *error);
