#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* The analyses of a view's trace, or of its range if it has one. */
#define SL_TYPE_ANALYSIS_PANE (sl_analysis_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlAnalysisPane, sl_analysis_pane, SL, ANALYSIS_PANE, AdwBin)

GtkWidget *sl_analysis_pane_new (SlView *view);
