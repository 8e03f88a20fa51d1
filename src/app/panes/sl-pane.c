#include "app/panes/sl-pane.h"

#include <glib/gi18n.h>

#include "app/view/sl-describe.h"
#include "base/sl-strings.h"

SlHeldScope
sl_held_scope_of (SlView *view)
{
  return (SlHeldScope){ sl_chart_ref (sl_view_get_chart (view)), sl_view_get_scope (view) };
}

SlHeldScope
sl_held_scope_copy (const SlHeldScope *self)
{
  return (SlHeldScope){ sl_chart_ref (self->chart), self->scope };
}

void
sl_held_scope_clear (SlHeldScope *self)
{
  g_clear_pointer (&self->chart, sl_chart_unref);
}

static char *
describe_place (const SlHeldScope *self)
{
  SlTrace *trace = self->chart->trace;
  g_autofree char *length =
      sl_describe_length (trace, sl_range_clip (self->scope.range, sl_trace_get_range (trace)));
  gboolean is_whole = sl_range_is_all (self->scope.range);

  if (sl_trace_is_partial (trace))
    return g_strdup_printf (self->scope.lanes == NULL
                                ? _ ("Partial: %s of what is read so far")
                                : _ ("Partial: %s of what is read so far, shown lanes only"),
                            length);
  if (self->scope.lanes == NULL)
    return g_strdup_printf (is_whole ? _ ("Whole trace, %s") : _ ("Range of %s"), length);
  return g_strdup_printf (is_whole ? _ ("Whole trace, %s, shown lanes only")
                                   : _ ("Range of %s, shown lanes only"),
                          length);
}

char *
sl_held_scope_describe (const SlHeldScope *self)
{
  g_autofree char *place = describe_place (self);
  g_autofree char *filter =
      self->scope.filter != NULL ? sl_printable (self->scope.filter, -1) : NULL;

  /* Translators: a filter, and then a text such as "Whole trace, 3 ms". */
  return filter != NULL ? g_strdup_printf (_ ("Only “%s” · %s"), filter, place)
                        : g_steal_pointer (&place);
}

typedef struct
{
  GtkWidget *pane;
  void (*refresh) (gpointer pane);
  gboolean is_current;
} Follower;

static void
catch_up (Follower *self)
{
  if (self->is_current || !gtk_widget_get_mapped (self->pane))
    return;
  self->is_current = TRUE;
  self->refresh (self->pane);
}

static void
on_scope_changed (Follower *self)
{
  self->is_current = FALSE;
  catch_up (self);
}

static void
free_follower (gpointer follower, GClosure *closure)
{
  g_free (follower);
}

void
sl_pane_follow_scope (GtkWidget *pane, SlView *view, void (*refresh) (gpointer pane))
{
  Follower *self = g_new (Follower, 1);
  GClosure *on_change = g_cclosure_new_swap (G_CALLBACK (on_scope_changed), self, NULL);

  *self = (Follower){ pane, refresh, FALSE };
  g_signal_connect_data (pane, "map", G_CALLBACK (catch_up), self, free_follower,
                         G_CONNECT_SWAPPED);
  g_object_watch_closure (G_OBJECT (pane), on_change);
  g_signal_connect_closure (view, "notify::scope", on_change, FALSE);
}
