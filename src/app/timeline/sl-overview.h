#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* The whole trace in a strip: how busy it is, where the highlighted items are, and the part in
 * view, which can be dragged, resized by its edges, or drawn anew. */
#define SL_TYPE_OVERVIEW (sl_overview_get_type ())
G_DECLARE_FINAL_TYPE (SlOverview, sl_overview, SL, OVERVIEW, GtkWidget)

GtkWidget *sl_overview_new (SlView *view);
