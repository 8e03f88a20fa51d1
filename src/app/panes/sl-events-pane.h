#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* Every interval in a table whose selection is the timeline's. */
#define SL_TYPE_EVENTS_PANE (sl_events_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlEventsPane, sl_events_pane, SL, EVENTS_PANE, AdwBin)

GtkWidget *sl_events_pane_new (SlView *view);
