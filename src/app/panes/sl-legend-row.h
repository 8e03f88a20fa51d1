#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* One line of the legend. It draws itself without child widgets, because a list makes two hundred.
 */
#define SL_TYPE_LEGEND_ROW (sl_legend_row_get_type ())
G_DECLARE_FINAL_TYPE (SlLegendRow, sl_legend_row, SL, LEGEND_ROW, GtkWidget)

GtkWidget *sl_legend_row_new (SlView *view);
void sl_legend_row_show (SlLegendRow *row, const SlPaletteEntry *entry, const char *amount);
void sl_legend_row_toggle_hidden (SlLegendRow *row);
