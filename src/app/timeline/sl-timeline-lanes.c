#include <glib/gi18n.h>

#include "app/timeline/sl-timeline-private.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

/* Collapsing, pinning, hiding and renaming lanes, from the menu or by key. */

#define MAX_TITLE_LENGTH 200

void
sl_timeline_toggle_flag (SlTimeline *self, SlLane *lane, SlTrackFlags flag)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);
  SlTrackFlags kin = flag == SL_TRACK_COLLAPSED ? SL_TRACK_FOLDED : flag;
  gboolean is_set;

  if (lane == NULL)
    return;
  is_set = (sl_chart_settings_get_flags (settings, lane) & kin) != 0;
  sl_chart_settings_change_flags (settings, &lane, 1, is_set ? kin : flag, !is_set);
  sl_view_apply_settings (self->view);
}

static void
on_toggle (GtkWidget *widget, const char *action, GVariant *flag)
{
  SlTimeline *self = SL_TIMELINE (widget);

  sl_timeline_toggle_flag (self, self->lane, (SlTrackFlags) g_variant_get_int32 (flag));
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

const SlTrack *
sl_timeline_get_focus_track (SlTimeline *self)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  SlSelection selection = sl_view_get_selection (self->view);

  if (!sl_selection_is_empty (selection))
    return sl_layout_get_track (&chart->layout, sl_selection_get_lane (chart->trace, selection));
  return sl_timeline_has_pointer (self)
             ? sl_timeline_hit (self, self->pointer_x, self->pointer_y).track
             : NULL;
}

static SlLane *
take_focus_lane (SlTimeline *self)
{
  const SlTrack *track = sl_timeline_get_focus_track (self);

  return self->lane = track != NULL ? track->lane : NULL;
}

static gboolean
on_flag_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  SlTimeline *self = SL_TIMELINE (widget);
  SlLane *lane = take_focus_lane (self);
  gboolean whole_process;
  int flag;

  g_variant_get (arguments, "(ib)", &flag, &whole_process);
  if (lane != NULL)
    sl_timeline_toggle_flag (self, whole_process ? SL_LANE (sl_lane_get_process (lane)) : lane,
                             (SlTrackFlags) flag);
  return GDK_EVENT_STOP;
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *direction)
{
  sl_timeline_step_lane (SL_TIMELINE (widget), g_variant_get_int32 (direction) < 0 ? -1 : 1);
}

static gboolean
on_move_key (GtkWidget *widget, GVariant *direction, gpointer data)
{
  take_focus_lane (SL_TIMELINE (widget));
  on_move (widget, NULL, direction);
  return GDK_EVENT_STOP;
}

static void
rename_lane (SlTimeline *self, GtkEditable *entry)
{
  g_autofree char *title = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  if (self->lane != NULL)
    sl_chart_settings_set_title (sl_view_get_settings (self->view), self->lane,
                                 g_str_equal (title, sl_lane_get_name (self->lane)) ? "" : title);
  sl_view_apply_settings (self->view);
  gtk_popover_popdown (GTK_POPOVER (self->popover));
}

/* An empty name gives the lane its own back, which the entry then shows. */
static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SlTimeline *self = SL_TIMELINE (widget);
  SlScene scene = sl_timeline_get_scene (self);
  const SlTrack *track =
      self->lane != NULL ? sl_layout_get_track (&scene.chart->layout, self->lane) : NULL;
  g_autofree char *own = NULL;
  GtkWidget *entry;

  if (track == NULL)
    return;
  own = sl_shorten (sl_lane_get_name (self->lane), MAX_TITLE_LENGTH);
  entry = g_object_new (GTK_TYPE_ENTRY, "text", track->title != NULL ? track->title : own,
                        "placeholder-text", own, "max-length", MAX_TITLE_LENGTH, "width-chars", 28,
                        NULL);
  sl_widget_set_name (entry, _ ("Name of the lane"));
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (rename_lane), self);
  sl_timeline_show_popover (
      self, g_object_new (GTK_TYPE_POPOVER, "child", entry, "position", GTK_POS_RIGHT, NULL),
      (SlBox){ 0,
               CLAMP (sl_scene_locate_track (&scene, track), scene.box.y,
                      scene.box.y + scene.box.height - 1),
               scene.name_width, MIN (track->height, scene.chart->layout.row_height) });
}

static gboolean
on_rename_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  take_focus_lane (SL_TIMELINE (widget));
  on_rename (widget, NULL, NULL);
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
make_menu (SlTimeline *self, const SlTrack *track)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) own = g_menu_new ();
  g_autoptr (GMenu) all = g_menu_new ();
  g_autoptr (GMenu) notes = g_menu_new ();

  if (track != NULL && sl_track_can_collapse (track))
    add_item (own, track->flags & SL_TRACK_FOLDED ? _ ("_Expand") : _ ("_Collapse"), "lane.toggle",
              SL_TRACK_COLLAPSED);
  if (track != NULL && track->kind != SL_LANE_GROUP)
    add_item (own, track->flags & SL_TRACK_PINNED ? _ ("Un_pin") : _ ("_Pin to Top"), "lane.toggle",
              SL_TRACK_PINNED);
  if (track != NULL)
    {
      add_item (own, _ ("_Hide"), "lane.toggle", SL_TRACK_HIDDEN);
      g_menu_append (own, _ ("_Rename…"), "lane.rename");
      g_menu_append (own, _ ("Move _Up"), "lane.move(-1)");
      g_menu_append (own, _ ("Move _Down"), "lane.move(1)");
    }
  if (self->takes_notes)
    g_menu_append (notes, _ ("Add a _Note Here…"), "note.add-here");
  if (self->takes_notes && !sl_range_is_empty (sl_view_get_range (self->view)))
    g_menu_append (notes, _ ("Keep the _Measurement…"), "note.add-range");
  g_menu_append (all, _ ("Collapse _All"), "lane.collapse-all");
  add_item (all, _ ("E_xpand All"), "lane.reset", SL_TRACK_FOLDED);
  add_item (all, _ ("_Show All Lanes"), "lane.reset", SL_TRACK_HIDDEN);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (own));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (all));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (notes));
  return G_MENU_MODEL (menu);
}

void
sl_timeline_show_lane_menu (SlTimeline *self, const SlTrack *track, double x, double y)
{
  g_autoptr (GMenuModel) model = make_menu (self, track);
  GtkWidget *menu = gtk_popover_menu_new_from_model (model);

  self->lane = track != NULL ? track->lane : NULL;
  self->menu_time = sl_timeline_choose_time (self);
  g_object_set (menu, "halign", GTK_ALIGN_START, "has-arrow", FALSE, NULL);
  sl_timeline_show_popover (self, menu, (SlBox){ x, y, 1, 1 });
}

void
sl_timeline_class_add_lane_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "lane.toggle", "i", on_toggle);
  gtk_widget_class_install_action (widget_class, "lane.reset", "i", on_reset);
  gtk_widget_class_install_action (widget_class, "lane.collapse-all", NULL, on_collapse_all);
  gtk_widget_class_install_action (widget_class, "lane.rename", NULL, on_rename);
  gtk_widget_class_install_action (widget_class, "lane.move", "i", on_move);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F2, 0, on_rename_key, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, GDK_ALT_MASK, on_move_key, "i", -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, GDK_ALT_MASK, on_move_key, "i", 1);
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
