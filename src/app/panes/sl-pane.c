#include "app/panes/sl-pane.h"

#include <glib/gi18n.h>

#include "app/sl-describe.h"

void
sl_pane_scope_init (SlPaneScope *self, SlView *view)
{
  self->chart = sl_chart_ref (sl_view_get_chart (view));
  self->trace = self->chart->trace;
  self->range = sl_view_get_range_or_all (view);
}

void
sl_pane_scope_clear (SlPaneScope *self)
{
  g_clear_pointer (&self->chart, sl_chart_unref);
}

SlLaneSet *
sl_pane_scope_dup_lanes (const SlPaneScope *self)
{
  return sl_layout_dup_lanes (&self->chart->layout);
}

char *
sl_pane_scope_describe (const SlPaneScope *self)
{
  SlRange range = sl_range_clip (self->range, sl_trace_get_range (self->trace));
  g_autofree char *length = sl_describe_length (self->trace, range);
  gboolean is_whole = self->range.start == G_MININT64;

  if (self->chart->layout.n_left_out == 0)
    return g_strdup_printf (is_whole ? _ ("Whole trace, %s") : _ ("Range of %s"), length);
  return g_strdup_printf (is_whole ? _ ("Whole trace, %s, shown lanes only")
                                   : _ ("Range of %s, shown lanes only"),
                          length);
}

typedef struct
{
  SlView *view;
  void (*refresh) (gpointer pane);
  gboolean is_current;
  GBytes *lanes; /* the layout's, at the last refresh */
} Follower;

#define FOLLOWER_KEY "sl-pane-follower"

static void
follower_free (gpointer data)
{
  g_clear_pointer (&((Follower *) data)->lanes, g_bytes_unref);
  g_free (data);
}

static void
catch_up (GtkWidget *pane)
{
  Follower *follower = g_object_get_data (G_OBJECT (pane), FOLLOWER_KEY);
  const SlVector *shown = &sl_view_get_chart (follower->view)->layout.lanes;
  g_autoptr (GBytes) lanes = NULL;

  if (!gtk_widget_get_mapped (pane))
    return;
  lanes = g_bytes_new (shown->data, shown->len * sizeof (gpointer));
  if (follower->is_current && g_bytes_equal (lanes, follower->lanes))
    return;
  g_clear_pointer (&follower->lanes, g_bytes_unref);
  follower->lanes = g_steal_pointer (&lanes);
  follower->is_current = TRUE;
  follower->refresh (pane);
}

/* A new trace also changes the range. */
static void
on_range_changed (GtkWidget *pane)
{
  ((Follower *) g_object_get_data (G_OBJECT (pane), FOLLOWER_KEY))->is_current = FALSE;
  catch_up (pane);
}

void
sl_pane_follow_scope (GtkWidget *pane, SlView *view, void (*refresh) (gpointer pane))
{
  Follower *follower = g_new (Follower, 1);

  *follower = (Follower){ .view = view, .refresh = refresh };
  g_object_set_data_full (G_OBJECT (pane), FOLLOWER_KEY, follower, follower_free);
  g_signal_connect (pane, "map", G_CALLBACK (catch_up), NULL);
  sl_view_watch (view, "range", G_CALLBACK (on_range_changed), pane);
  sl_view_watch (view, "chart", G_CALLBACK (catch_up), pane);
}
