#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* What was skipped, guessed or not drawn, and the trace's metadata. */
#define SL_TYPE_PROBLEMS_PANE (sl_problems_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlProblemsPane, sl_problems_pane, SL, PROBLEMS_PANE, AdwBin)

GtkWidget *sl_problems_pane_new (SlView *view);
