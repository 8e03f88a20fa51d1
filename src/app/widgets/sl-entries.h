#pragma once

#include <adwaita.h>

/* What the dialogs ask alike. */

/* The entry's text, trimmed, with a decimal comma made a point. A comma before exactly three digits
 * may group them instead, so it stays, and no parser accepts it. */
char *sl_entry_dup_quantity (gpointer entry);

/* Gives 0 for an empty entry. If the text is no clock rate, it marks the entry and is FALSE. */
gboolean sl_entry_read_clock (gpointer entry, guint64 *hz);

/* The encodings to offer, and the name of each for SlReadOptions. The first is UTF-8. */
GtkStringList *sl_encodings_list (void);
const char *sl_encodings_get_name (guint position);
