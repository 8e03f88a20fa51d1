#include <glib/gi18n.h>

#include "app/timeline/sl-timeline-private.h"

/* Collapsing, pinning and hiding lanes, from the menu or by key. */

void
sl_timeline_toggle_flag (SlTimeline *self, SlLane *lane, SlTrackFlags flag)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);

  if (lane == NULL)
    return;
  sl_chart_settings_change_flags (settings, &lane, 1, flag,
                                  !(sl_chart_settings_get_flags (settings, lane) & flag));
  sl_view_apply_settings (self->view);
}

static void
on_toggle (GtkWidget *widget, const char *action, GVariant *flag)
{
  SlTimeline *self = SL_TIMELINE (widget);

  sl_timeline_toggle_flag (self, self->menu_lane, (SlTrackFlags) g_variant_get_int32 (flag));
}

static void
on_reset (GtkWidget *widget, const char *action, GVariant *flags)
{
  SlView *view = SL_TIMELINE (widget)->view;
  SlChartSettings *settings = sl_view_get_settings (view);

  sl_chart_settings_reset_flags (settings, (SlTrackFlags) g_variant_get_int32 (flags));
  if (g_variant_get_int32 (flags) & SL_TRACK_HIDDEN)
    g_clear_pointer (&settings->lane_pattern, g_free);
  sl_view_apply_settings (view);
}

static void
on_collapse_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlView *view = SL_TIMELINE (widget)->view;
  const GPtrArray *processes = sl_trace_get_processes (sl_view_get_trace (view));
  const GPtrArray *lanes =
      processes->len > 1 ? processes : sl_trace_get_threads (sl_view_get_trace (view));

  sl_chart_settings_change_flags (sl_view_get_settings (view), (SlLane *const *) lanes->pdata,
                                  lanes->len, SL_TRACK_COLLAPSED, TRUE);
  sl_view_apply_settings (view);
}

/* A key acts on the selection's lane or, with Shift, its process; without one, on the pointer's. */
static gboolean
on_flag_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  SlTimeline *self = SL_TIMELINE (widget);
  const SlChart *chart = sl_view_get_chart (self->view);
  SlSelection selection = sl_view_get_selection (self->view);
  const SlTrack *track = NULL;
  gboolean whole_process;
  int flag;

  g_variant_get (arguments, "(ib)", &flag, &whole_process);
  if (!sl_selection_is_empty (selection))
    track = sl_layout_get_track (&chart->layout, sl_selection_get_lane (chart->trace, selection));
  else if (self->has_pointer)
    track = sl_timeline_hit (self, self->pointer_x, self->pointer_y).track;
  if (track != NULL)
    sl_timeline_toggle_flag (
        self, whole_process ? SL_LANE (sl_lane_get_process (track->lane)) : track->lane,
        (SlTrackFlags) flag);
  return GDK_EVENT_STOP;
}

static void
add_item (GMenu *section, const char *label, const char *action, SlTrackFlags flags)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "i", (int) flags);
  g_menu_append_item (section, item);
}

static GMenuModel *
make_menu (const SlTrack *track)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) own = g_menu_new ();
  g_autoptr (GMenu) all = g_menu_new ();

  if (track != NULL && sl_track_can_collapse (track))
    add_item (own, track->flags & SL_TRACK_COLLAPSED ? _ ("_Expand") : _ ("_Collapse"),
              "lane.toggle", SL_TRACK_COLLAPSED);
  if (track != NULL && track->kind != SL_LANE_GROUP)
    add_item (own, track->flags & SL_TRACK_PINNED ? _ ("Un_pin") : _ ("_Pin to Top"), "lane.toggle",
              SL_TRACK_PINNED);
  if (track != NULL)
    add_item (own, _ ("_Hide"), "lane.toggle", SL_TRACK_HIDDEN);
  g_menu_append (all, _ ("Collapse _All"), "lane.collapse-all");
  add_item (all, _ ("E_xpand All"), "lane.reset", SL_TRACK_COLLAPSED);
  add_item (all, _ ("_Show All Lanes"), "lane.reset", SL_TRACK_HIDDEN);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (own));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (all));
  return G_MENU_MODEL (menu);
}

void
sl_timeline_show_lane_menu (SlTimeline *self, const SlTrack *track, double x, double y)
{
  g_autoptr (GMenuModel) model = make_menu (track);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu_lane = track != NULL ? track->lane : NULL;
  self->menu = gtk_popover_menu_new_from_model (model);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

void
sl_timeline_class_add_lane_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "lane.toggle", "i", on_toggle);
  gtk_widget_class_install_action (widget_class, "lane.reset", "i", on_reset);
  gtk_widget_class_install_action (widget_class, "lane.collapse-all", NULL, on_collapse_all);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, 0, on_flag_key, "(ib)", SL_TRACK_COLLAPSED,
                                FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_SHIFT_MASK, on_flag_key, "(ib)",
                                SL_TRACK_COLLAPSED, TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_p, 0, on_flag_key, "(ib)", SL_TRACK_PINNED,
                                FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_h, 0, on_flag_key, "(ib)", SL_TRACK_HIDDEN,
                                FALSE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_h, GDK_SHIFT_MASK, "lane.reset", "i",
                                       SL_TRACK_HIDDEN);
}
