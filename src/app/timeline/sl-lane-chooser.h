#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* A button with the tree of a trace's lanes, each of which can be shown or hidden. */
#define SL_TYPE_LANE_CHOOSER (sl_lane_chooser_get_type ())
G_DECLARE_FINAL_TYPE (SlLaneChooser, sl_lane_chooser, SL, LANE_CHOOSER, AdwBin)

GtkWidget *sl_lane_chooser_new (SlView *view);
