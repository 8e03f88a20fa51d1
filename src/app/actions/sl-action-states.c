#include "app/actions/sl-actions.h"
#include "app/compare/sl-compare-tab.h"
#include "views/sl-view-file.h"

static gboolean
shows_own_table (SlTraceTab *tab)
{
  const SlPart *part = sl_trace_get_parts (sl_trace_tab_get_trace (tab))->pdata[0];
  g_autofree char *name = g_file_get_basename (sl_trace_tab_get_file (tab));

  return part->is_mapped && !g_str_has_suffix (name, SL_VIEW_EXTENSION);
}

/* An action that is not named here is always enabled. */
static void
update_actions (SlWindow *window)
{
  SlTraceTab *tab = sl_window_get_trace_tab (window);
  SlView *view = sl_window_get_view (window);
  gboolean has_trace = view != NULL;
  gboolean is_whole = has_trace && sl_trace_tab_is_whole (tab);
  gboolean has_picture = is_whole || sl_compare_tab_get_timelines (window) != NULL;
  gboolean has_tables = is_whole || sl_window_get_report (window) != NULL;
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } actions[] = {
    { "add-counters", is_whole },
    { "add-query-lane", is_whole },
    { "add-trace", is_whole },
    { "change-columns", has_trace && shows_own_table (tab) },
    { "copy-picture", has_picture },
    { "export-picture", has_picture },
    { "fit-all", has_trace },
    { "fit-selection", has_trace },
    { "show-flows", has_trace },
    { "show-pane", has_trace },
    { "step-search", has_trace },
    { "time-base", is_whole },
    { "export-table", has_tables },
    { "save-as", has_tables },
    { "search", has_trace || has_tables },
    { "follow", tab != NULL && sl_trace_tab_can_follow (tab) },
    { "reload", tab != NULL && !sl_trace_tab_is_loading (tab) },
    { "save-range", is_whole && (!sl_range_is_empty (sl_view_get_range (view)) ||
                                 sl_view_get_scope (view).items != NULL) },
    { "redo", has_trace && sl_trace_tab_can_redo (tab) },
    { "undo", has_trace && sl_trace_tab_can_undo (tab) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), actions[i].name)),
        actions[i].is_enabled);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), "follow")),
      g_variant_new_boolean (tab != NULL && sl_trace_tab_is_following (tab)));
  g_action_group_change_action_state (
      G_ACTION_GROUP (window), "show-flows",
      g_variant_new_boolean (has_trace && sl_view_get_shows_all_flows (view)));
}

void
sl_action_states_attach (SlWindow *window)
{
  g_signal_connect (window, "tab-changed", G_CALLBACK (update_actions), NULL);
  update_actions (window);
}
