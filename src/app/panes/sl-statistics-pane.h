#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* Figures by name or other keys, with a histogram of the chosen one, and by counter. */
#define SL_TYPE_STATISTICS_PANE (sl_statistics_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlStatisticsPane, sl_statistics_pane, SL, STATISTICS_PANE, AdwBin)

GtkWidget *sl_statistics_pane_new (SlView *view);
