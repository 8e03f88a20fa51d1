#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* The chart's colours with their names and counts. A click on a name highlights it, and one on its
 * colour hides it. */
#define SL_TYPE_LEGEND (sl_legend_get_type ())
G_DECLARE_FINAL_TYPE (SlLegend, sl_legend, SL, LEGEND, GtkBox)

GtkWidget *sl_legend_new (SlView *view);
