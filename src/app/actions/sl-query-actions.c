#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/panes/sl-query-pane.h"
#include "app/widgets/sl-widgets.h"
#include "app/window/sl-undo-toast.h"

typedef struct
{
  SlQueryResult *result;
  char *sql;
  SlTrace *trace;
} Adding;

static void
add_lane (gpointer data, SlJob *job, GError **error)
{
  Adding *adding = data;

  adding->trace = sl_query_add_lane (adding->result, adding->sql, job, error);
}

static void
on_added (gpointer tab, gpointer data, const GError *error)
{
  if (gtk_widget_get_root (tab) == NULL)
    return;
  if (error != NULL)
    {
      sl_widget_report (tab, _ ("Could Not Add the Lane"), error);
      return;
    }
  gtk_widget_activate_action (GTK_WIDGET (sl_trace_tab_get_workspace (tab)),
                              "workspace.focus-timeline", NULL);
  sl_trace_tab_change_trace (tab, ((const Adding *) data)->trace);
  sl_trace_tab_offer_undo (tab, _ ("Added the result as a lane"));
}

static void
adding_free (gpointer data)
{
  Adding *adding = data;

  sl_query_result_unref (adding->result);
  g_free (adding->sql);
  g_clear_object (&adding->trace);
  g_free (adding);
}

static void
on_add_lane (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const SlTaskType type = { add_lane, on_added, adding_free };
  SlTraceTab *tab = sl_window_get_trace_tab (window);
  SlQueryPane *pane = sl_widget_find_shown (tab, SL_TYPE_QUERY_PANE);
  SlQueryResult *result = pane != NULL ? sl_query_pane_get_result (pane) : NULL;
  Adding *adding;

  if (result == NULL || result->trace != sl_trace_tab_get_trace (tab))
    return;
  adding = g_new (Adding, 1);
  *adding = (Adding){ sl_query_result_ref (result), g_strdup (sl_query_pane_get_sql (pane)), NULL };
  sl_trace_tab_start_task (tab, _ ("Adding the lane…"), &type, adding);
}

void
sl_query_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = { { .name = "add-query-lane", .activate = on_add_lane } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
