#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* A view's scope with the chart that holds its trace and lanes, so that it stays valid when the
 * view moves on. */
typedef struct
{
  SlChart *chart;
  SlScope scope;
} SlHeldScope;

SlHeldScope sl_held_scope_of (SlView *view);
SlHeldScope sl_held_scope_copy (const SlHeldScope *held);
void sl_held_scope_clear (SlHeldScope *held);

/* "Whole trace", or the range's length, whether lanes are left out, and the filter. */
char *sl_held_scope_describe (const SlHeldScope *held);

/* Calls @refresh whenever @pane is on screen and the view's scope has changed, and once at first.
 */
void sl_pane_follow_scope (GtkWidget *pane, SlView *view, void (*refresh) (gpointer pane));
