#pragma once

#include <gtk/gtk.h>

#include "analysis/sl-flame.h"
#include "chart/sl-palette.h"

/* A flame graph that zooms to the box that is clicked. Its signal "item-chosen" carries an SlItem
 * that the user wants to see in the timeline. */
#define SL_TYPE_FLAME_VIEW (sl_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (SlFlameView, sl_flame_view, SL, FLAME_VIEW, GtkBox)

/* Takes @flame. The palette must be of its trace. */
GtkWidget *sl_flame_view_new (SlFlame *flame, SlPalette *palette);
