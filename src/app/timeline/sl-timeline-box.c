#include "app/timeline/sl-timeline-box.h"

#include <glib/gi18n.h>

#include "app/timeline/sl-lane-chooser.h"
#include "app/timeline/sl-overview.h"
#include "app/widgets/sl-focus.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-strings.h"

struct _SlTimelineBox
{
  GtkBox parent_instance;

  SlView *view;
  SlTimeline *timeline;
  GtkWidget *corner;
  GtkEditable *filter;
  GtkWidget *left_out;
  GtkWidget *time_bar;
  GtkAdjustment *time; /* in shares of the whole trace */
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (SlTimelineBox, sl_timeline_box, GTK_TYPE_BOX)

static void
show_viewport (SlTimelineBox *self)
{
  SlViewport whole = sl_viewport_for_range (sl_view_get_limits (self->view));
  const SlViewport *viewport = sl_view_get_viewport (self->view);
  double page = MIN (viewport->length / whole.length, 1);

  self->is_syncing = TRUE;
  gtk_adjustment_configure (
      self->time, sl_viewport_locate (&whole, viewport->origin) + viewport->shift / whole.length, 0,
      1, page / 10, page * 0.9, page);
  self->is_syncing = FALSE;
}

static void
on_time_scrolled (SlTimelineBox *self)
{
  SlViewport viewport = sl_viewport_for_range (sl_view_get_limits (self->view));

  if (self->is_syncing)
    return;
  viewport.shift = gtk_adjustment_get_value (self->time) * viewport.length;
  viewport.length = sl_view_get_viewport (self->view)->length;
  sl_view_set_viewport (self->view, viewport);
}

static void
on_filter_changed (SlTimelineBox *self)
{
  SlChartSettings *settings = sl_view_get_settings (self->view);
  const char *pattern = gtk_editable_get_text (self->filter);

  if (self->is_syncing)
    return;
  g_free (settings->lane_pattern);
  settings->lane_pattern = *pattern != '\0' ? g_strdup (pattern) : NULL;
  sl_view_apply_settings (self->view);
}

static void
show_settings (SlTimelineBox *self)
{
  const char *pattern = sl_view_get_settings (self->view)->lane_pattern;

  self->is_syncing = TRUE;
  if (g_strcmp0 (pattern != NULL ? pattern : "", gtk_editable_get_text (self->filter)) != 0)
    gtk_editable_set_text (self->filter, pattern != NULL ? pattern : "");
  self->is_syncing = FALSE;
}

static void
show_left_out (SlTimelineBox *self)
{
  guint count = sl_view_get_chart (self->view)->layout.n_left_out;
  g_autofree char *number = sl_format_count (count);
  g_autofree char *label =
      g_strdup_printf (ngettext ("Show %s Hidden Lane", "Show %s Hidden Lanes", count), number);

  gtk_button_set_label (GTK_BUTTON (self->left_out), label);
  gtk_widget_set_visible (self->left_out, count > 0);
}

static void
show_all_lanes (SlTimelineBox *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_activate_action (GTK_WIDGET (self->timeline), "lane.reset", "i", SL_TRACK_HIDDEN);
}

static void
show_name_width (SlTimelineBox *self)
{
  /* The window must still be able to shrink, whatever width the names were dragged to. */
  int width = (int) MIN (sl_view_get_name_width (self->view), 320);

  gtk_widget_set_size_request (self->corner, width, -1);
  gtk_widget_set_margin_start (self->time_bar, width);
}

static gboolean
sl_timeline_box_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (SL_TIMELINE_BOX (widget)->timeline));
}

static void
sl_timeline_box_finalize (GObject *object)
{
  g_object_unref (SL_TIMELINE_BOX (object)->view);
  G_OBJECT_CLASS (sl_timeline_box_parent_class)->finalize (object);
}

static void
sl_timeline_box_class_init (SlTimelineBoxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_timeline_box_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = sl_timeline_box_grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = sl_focus_children_in_order;
}

static void
sl_timeline_box_init (SlTimelineBox *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

static GtkWidget *
make_top (SlTimelineBox *self)
{
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->filter = sl_filter_entry_new (_ ("Filter lanes"), G_CALLBACK (on_filter_changed), self);
  g_object_set (self->filter, "max-width-chars", 1, "hexpand", TRUE, "placeholder-text",
                _ ("Lanes"), "tooltip-text", _ ("Filter lanes"), NULL);
  g_signal_connect_swapped (self->filter, "activate", G_CALLBACK (gtk_widget_grab_focus), self);
  g_signal_connect_swapped (self->filter, "stop-search", G_CALLBACK (gtk_widget_grab_focus), self);
  self->corner = g_object_new (GTK_TYPE_BOX, "hexpand", FALSE, NULL);
  gtk_widget_add_css_class (self->corner, "corner");
  gtk_box_append (GTK_BOX (self->corner), GTK_WIDGET (self->filter));
  gtk_box_append (GTK_BOX (self->corner), sl_lane_chooser_new (self->view));
  gtk_box_append (GTK_BOX (top), self->corner);
  gtk_box_append (GTK_BOX (top), sl_overview_new (self->view));
  return top;
}

static GtkWidget *
make_scrollbar (GtkOrientation orientation, GtkAdjustment *adjustment, const char *name)
{
  GtkWidget *bar = gtk_scrollbar_new (orientation, adjustment);

  gtk_widget_add_css_class (bar, "slim");
  sl_widget_set_name (bar, name);
  return bar;
}

static GtkWidget *
make_middle (SlTimelineBox *self)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());
  GtkWidget *overlay = gtk_overlay_new ();
  GtkWidget *lane_bar;

  self->timeline = sl_timeline_new (self->view);
  sl_timeline_allow_notes (self->timeline);
  self->time = gtk_adjustment_new (0, 0, 1, 0, 0, 1);
  g_signal_connect_object (self->time, "value-changed", G_CALLBACK (on_time_scrolled), self,
                           G_CONNECT_SWAPPED);
  self->time_bar =
      make_scrollbar (GTK_ORIENTATION_HORIZONTAL, self->time, _ ("Scroll through time"));
  lane_bar = make_scrollbar (GTK_ORIENTATION_VERTICAL, sl_timeline_get_scroll (self->timeline),
                             _ ("Scroll through lanes"));
  gtk_widget_set_margin_top (lane_bar, SL_TIMELINE_RULER_HEIGHT);

  self->left_out =
      g_object_new (GTK_TYPE_BUTTON, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (self->left_out, "floating");
  g_signal_connect_swapped (self->left_out, "clicked", G_CALLBACK (show_all_lanes), self);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->timeline));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->left_out);

  gtk_grid_attach (grid, make_top (self), 0, 0, 1, 1);
  gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), 0, 1, 2, 1);
  gtk_grid_attach (grid, overlay, 0, 2, 1, 1);
  gtk_grid_attach (grid, lane_bar, 1, 2, 1, 1);
  gtk_grid_attach (grid, self->time_bar, 0, 3, 1, 1);
  return GTK_WIDGET (grid);
}

GtkWidget *
sl_timeline_box_new (SlView *view)
{
  SlTimelineBox *self = g_object_new (SL_TYPE_TIMELINE_BOX, NULL);

  self->view = g_object_ref (view);
  gtk_box_append (GTK_BOX (self), make_middle (self));

  /* Time runs from left to right in every language. */
  gtk_widget_set_direction (self->time_bar, GTK_TEXT_DIR_LTR);
  sl_view_watch (view, "viewport", G_CALLBACK (show_viewport), self);
  sl_view_watch (view, "settings", G_CALLBACK (show_settings), self);
  sl_view_watch (view, "chart", G_CALLBACK (show_left_out), self);
  sl_view_watch (view, "name-width", G_CALLBACK (show_name_width), self);
  show_viewport (self);
  show_settings (self);
  show_left_out (self);
  show_name_width (self);
  return GTK_WIDGET (self);
}
