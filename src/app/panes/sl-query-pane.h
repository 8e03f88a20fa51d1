#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"
#include "sql/sl-query.h"

/* An editor for SQL over the view's scope, and the result. */

#define SL_TYPE_QUERY_PANE (sl_query_pane_get_type ())
G_DECLARE_FINAL_TYPE (SlQueryPane, sl_query_pane, SL, QUERY_PANE, AdwBin)

GtkWidget *sl_query_pane_new (SlView *view);
void sl_query_pane_focus_editor (SlQueryPane *pane);

/* The result that it shows, and its query. Both are NULL if there is none. */
SlQueryResult *sl_query_pane_get_result (SlQueryPane *pane);
const char *sl_query_pane_get_sql (SlQueryPane *pane);
