#include "app/actions/sl-actions.h"
#include "app/panes/sl-query-pane.h"
#include "app/widgets/sl-widgets.h"

static void
on_fit_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_view_fit_all (sl_window_get_view (window));
}

static void
on_fit_selection (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_view_fit_selection (sl_window_get_view (window));
}

static void
on_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlTableView *table;

  if (sl_window_get_view (window) != NULL)
    sl_workspace_start_search (sl_trace_tab_get_workspace (sl_window_get_trace_tab (window)));
  else if ((table = sl_window_reveal_table (window)) != NULL)
    sl_table_view_focus_filter (table);
}

static void
on_step_search (GSimpleAction *action, GVariant *direction, gpointer window)
{
  sl_workspace_step_search (sl_trace_tab_get_workspace (sl_window_get_trace_tab (window)),
                            g_variant_get_int32 (direction) < 0 ? -1 : 1);
}

static void
on_show_pane (GSimpleAction *action, GVariant *name, gpointer window)
{
  SlQueryPane *query;

  sl_workspace_show_pane (sl_trace_tab_get_workspace (sl_window_get_trace_tab (window)),
                          g_variant_get_string (name, NULL));
  query = sl_widget_find_shown (window, SL_TYPE_QUERY_PANE);
  if (query != NULL)
    sl_query_pane_focus_editor (query);
}

static void
on_show_flows (GSimpleAction *action, GVariant *state, gpointer window)
{
  g_simple_action_set_state (action, state);
  if (sl_window_get_view (window) != NULL)
    sl_view_set_shows_all_flows (sl_window_get_view (window), g_variant_get_boolean (state));
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_trace_tab_undo (sl_window_get_trace_tab (window));
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_trace_tab_redo (sl_window_get_trace_tab (window));
}

static void
add_property_action (SlWindow *window, const char *name)
{
  g_autoptr (GPropertyAction) action =
      g_property_action_new (name, sl_window_get_arrangement (window), name);

  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}

void
sl_view_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "fit-all", .activate = on_fit_all },
    { .name = "fit-selection", .activate = on_fit_selection },
    { .name = "search", .activate = on_search },
    { .name = "step-search", .activate = on_step_search, .parameter_type = "i" },
    { .name = "show-pane", .activate = on_show_pane, .parameter_type = "s" },
    { .name = "show-flows", .state = "false", .change_state = on_show_flows },
    { .name = "undo", .activate = on_undo },
    { .name = "redo", .activate = on_redo },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  add_property_action (window, "show-legend");
  add_property_action (window, "show-panes");
}
