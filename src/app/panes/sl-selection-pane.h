#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* The selected interval, instant or sample: its times, where it leads, and its arguments. */
#define SL_TYPE_SELECTION_PANE (sl_selection_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlSelectionPane, sl_selection_pane, SL, SELECTION_PANE, AdwBin)

GtkWidget *sl_selection_pane_new (SlView *view);
