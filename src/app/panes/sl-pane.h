#pragma once

#include <adwaita.h>

#include "app/sl-view.h"
#include "model/sl-lane-set.h"

/* What a pane's figures are about: the measured range, on the lanes that are not hidden or filtered
 * out. It holds its trace, so it stays valid when the view moves on. */
typedef struct
{
  SlChart *chart;
  SlTrace *trace;
  SlRange range;
} SlPaneScope;

void sl_pane_scope_init (SlPaneScope *scope, SlView *view);
void sl_pane_scope_clear (SlPaneScope *scope);

/* NULL for all lanes. It takes time in proportion to their number. */
SlLaneSet *sl_pane_scope_dup_lanes (const SlPaneScope *scope);

/* "Whole trace", or the range's length, and whether lanes are left out. */
char *sl_pane_scope_describe (const SlPaneScope *scope);

/* Calls @refresh whenever @pane is on screen and its scope has changed, and once at first. */
void sl_pane_follow_scope (GtkWidget *pane, SlView *view, void (*refresh) (gpointer pane));
