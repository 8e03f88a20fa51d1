#pragma once

#include <adwaita.h>

#include "app/tabs/sl-arrangement.h"
#include "app/view/sl-view.h"

/* Everything that shows one view: search, timeline, legend and the panes below. */
#define SL_TYPE_WORKSPACE (sl_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SlWorkspace, sl_workspace, SL, WORKSPACE, GtkBox)

SlWorkspace *sl_workspace_new (SlView *view, SlArrangement *arrangement);
void sl_workspace_start_search (SlWorkspace *workspace);
void sl_workspace_step_search (SlWorkspace *workspace, int direction);
void sl_workspace_show_pane (SlWorkspace *workspace, const char *name);
