#pragma once

#include <adwaita.h>

/* What covers the window while files are dragged over it. It starts hidden and takes no input. */
#define SL_TYPE_DROP_SHEET (sl_drop_sheet_get_type ())
G_DECLARE_FINAL_TYPE (SlDropSheet, sl_drop_sheet, SL, DROP_SHEET, GtkBox)

SlDropSheet *sl_drop_sheet_new (void);

/* Shows the sheet with the pointer at @y. With @can_add, its lower part adds to the open trace. */
void sl_drop_sheet_show (SlDropSheet *sheet, gboolean can_add, double y);
gboolean sl_drop_sheet_is_adding (SlDropSheet *sheet);
