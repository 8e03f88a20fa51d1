#pragma once

#include <adwaita.h>

#include "app/tabs/sl-arrangement.h"
#include "app/view/sl-view.h"

/* Everything that shows one view: search, timeline, legend and the panes below, which stay closed
 * until there is something to show. The signal "pane-changed" says that another is open, or none.
 */
#define SL_TYPE_WORKSPACE (sl_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SlWorkspace, sl_workspace, SL, WORKSPACE, GtkBox)

SlWorkspace *sl_workspace_new (SlView *view, SlArrangement *arrangement);
void sl_workspace_start_search (SlWorkspace *workspace);
void sl_workspace_step_search (SlWorkspace *workspace, int direction);
void sl_workspace_show_pane (SlWorkspace *workspace, const char *name);

/* NULL while they are closed. Restoring leaves them hidden if the user has hidden them. */
void sl_workspace_restore_pane (SlWorkspace *workspace, const char *name);
const char *sl_workspace_get_pane (SlWorkspace *workspace);
