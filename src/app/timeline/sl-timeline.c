#include <glib/gi18n.h>

#include "app/timeline/sl-timeline-private.h"
#include "app/view/sl-describe.h"
#include "app/view/sl-note-editing.h"
#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"
#include "report/sl-figures.h"

#define MIN_PLOT_WIDTH 120
#define MAX_SUGGESTED_NAME_WIDTH 300
#define MAX_NAME_LENGTH 200
#define MAX_TOOLTIP_NAME_LENGTH 2000
#define TOOLTIP_WIDTH_CHARS 80
#define REVEAL_MARGIN 30
#define MIN_TRACKS_HEIGHT 48

G_DEFINE_FINAL_TYPE (SlTimeline, sl_timeline, GTK_TYPE_WIDGET)

static const SlChart *
fit_chart (SlTimeline *self, double height)
{
  SlChart *chart = sl_view_get_chart (self->view);

  if (chart != self->fitted_from || height != self->fitted_height)
    {
      g_clear_pointer (&self->fitted, sl_chart_unref);
      g_clear_pointer (&self->fitted_from, sl_chart_unref);
      self->fitted = sl_chart_fit (chart, height);
      self->fitted_from = sl_chart_ref (chart);
      self->fitted_height = height;
    }
  return self->fitted;
}

SlScene
sl_timeline_get_scene (SlTimeline *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int top = self->ruler_height + (int) sl_timeline_count_tag_rows (self) * SL_TAG_ROW_HEIGHT;
  int height = MAX (gtk_widget_get_height (GTK_WIDGET (self)) - top, 0);

  return (SlScene){
    .chart = fit_chart (self, height),
    .theme = sl_painted_get_theme (),
    .viewport = *sl_view_get_viewport (self->view),
    .box = { 0, top, width, height },
    .name_width = MIN (sl_view_get_name_width (self->view), MAX (width - MIN_PLOT_WIDTH, 0)),
    .scroll = round (gtk_adjustment_get_value (self->scroll)),
    .shows_expanders = TRUE,
    .shows_all_flows = sl_view_get_shows_all_flows (self->view),
    .selection = sl_view_get_selection (self->view),
    .selected_flows = sl_view_get_selected_flows (self->view),
    .related = sl_view_get_related (self->view),
  };
}

SlHit
sl_timeline_hit (SlTimeline *self, double x, double y)
{
  SlScene scene = sl_timeline_get_scene (self);

  return sl_scene_hit (&scene, gtk_widget_get_scale_factor (GTK_WIDGET (self)), x, y);
}

static void
paint (gpointer widget, SlCanvas *canvas, const SlTheme *theme)
{
  SlTimeline *self = widget;
  SlScene scene = sl_timeline_get_scene (self);
  SlRuler ruler = sl_ruler_for_trace (scene.chart->trace, scene.viewport, self->zero,
                                      sl_scene_get_plot (&scene).width);

  sl_scene_paint (&scene, &ruler, canvas);
  sl_timeline_paint_overlay (self, &scene, &ruler, canvas);
  if (scene.chart->layout.n_tracks == 0)
    sl_canvas_draw_text (canvas, sl_scene_get_plot (&scene),
                         sl_chart_settings_get_unhidden (&scene.chart->settings) != NULL
                             ? _ ("Nothing here passes the filter")
                             : _ ("Every lane is hidden or filtered out"),
                         (SlTextStyle){ .color = theme->dim_text, .align = 0.5 });
}

static void
sl_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  sl_painted_snapshot (widget, snapshot, paint);
}

static void
on_scrolled (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);
  const SlLayout *layout = &scene.chart->layout;

  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (scene.box.height > 0 && layout->n_tracks > 0)
    sl_view_set_sight (
        self->view,
        (SlSight){ scene.scroll,
                   sl_layout_find (layout, scene.scroll + sl_scene_get_frozen_height (&scene)),
                   sl_layout_find (layout, scene.scroll + scene.box.height - 1) });
}

static void
update_scroll_range (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);
  double page = scene.box.height - sl_scene_get_frozen_height (&scene);

  if (scene.box.height <= 0)
    return;
  gtk_adjustment_configure (
      self->scroll, gtk_adjustment_get_value (self->scroll) + self->wanted_scroll, 0,
      MAX (scene.chart->layout.height - sl_scene_get_frozen_height (&scene), page),
      scene.chart->layout.row_height, page * 0.9, page);
  self->wanted_scroll = 0;
  on_scrolled (self);
}

static void
reveal_selection (SlTimeline *self)
{
  SlScene scene = sl_timeline_get_scene (self);
  double frozen = sl_scene_get_frozen_height (&scene);
  double top = scene.box.y + frozen + REVEAL_MARGIN;
  double bottom = scene.box.y + scene.box.height - REVEAL_MARGIN;
  const SlTrack *track;
  SlBox box;

  self->wants_reveal = !sl_selection_is_empty (scene.selection);
  if (!self->wants_reveal || scene.box.height <= 0)
    return;
  track = sl_layout_get_track (&scene.chart->layout,
                               sl_selection_get_lane (scene.chart->trace, scene.selection));
  self->wants_reveal =
      track == NULL ||
      (track->flags & SL_TRACK_FOLDED &
       ~sl_chart_settings_get_flags (sl_view_get_settings (self->view), track->lane)) != 0;
  if (track == NULL || track->top + track->height <= frozen)
    return;
  box = (SlBox){ .y = sl_scene_locate_track (&scene, track), .height = track->height };
  if (scene.selection.item != SL_NO_ITEM)
    sl_scene_locate_item (&scene, scene.selection.item, &box);
  if (box.y < top)
    sl_timeline_scroll_by (self, box.y - top);
  else if (box.y + box.height > bottom)
    sl_timeline_scroll_by (self, box.y + box.height - bottom);
}

static void
on_layout_changed (SlTimeline *self)
{
  update_scroll_range (self);
  if (self->wants_reveal)
    reveal_selection (self);
}

static gboolean
is_selection_in_sight (SlTimeline *self)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  SlSelection selection = sl_view_get_selection (self->view);
  SlSight sight = sl_view_get_sight (self->view);
  const SlTrack *track =
      sl_selection_is_empty (selection)
          ? NULL
          : sl_layout_get_track (&chart->layout, sl_selection_get_lane (chart->trace, selection));

  return track != NULL && track - chart->layout.tracks >= sight.first_track &&
         track - chart->layout.tracks <= sight.last_track;
}

static void
sl_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SlTimeline *self = SL_TIMELINE (widget);

  /* A pane that opens must not cover what was just selected. */
  self->wants_reveal |= height < self->height && is_selection_in_sight (self);
  self->height = height;
  on_layout_changed (self);
  if (self->popover != NULL)
    gtk_popover_present (GTK_POPOVER (self->popover));
}

/* Screen readers read a focused widget's new name. gtk_accessible_announce() crashes GTK 4.22 when
 * its backend is not AT-SPI. */
static void
announce_selection (SlTimeline *self)
{
  SlTrace *trace = sl_view_get_trace (self->view);
  SlSelection selection = sl_view_get_selection (self->view);
  g_autofree char *name = NULL;
  g_autofree char *details = NULL;
  g_autofree char *text = NULL;

  if (!sl_selection_is_empty (selection))
    {
      name = sl_describe_name (trace, selection, MAX_NAME_LENGTH);
      details = sl_describe_details (trace, selection);
      text = g_strconcat (name, "\n", details, NULL);
    }
  sl_widget_set_name (self, text != NULL ? text : _ ("Timeline"));
}

static char *
dup_tooltip (SlTimeline *self, SlHit hit)
{
  SlTrace *trace = sl_view_get_trace (self->view);
  g_autofree char *name = NULL;
  g_autofree char *details = NULL;

  if (hit.track != NULL && hit.on_name)
    {
      name = hit.track->kind == SL_LANE_GROUP ? sl_track_dup_title (hit.track)
                                              : sl_describe_lane (hit.track->lane);
      return g_markup_escape_text (name, -1);
    }
  if (sl_selection_is_empty (hit.selection))
    return NULL;
  name = sl_describe_name (trace, hit.selection, MAX_TOOLTIP_NAME_LENGTH);
  details = sl_describe_details (trace, hit.selection);
  return g_markup_printf_escaped ("<span weight='bold' insert_hyphens='false'>%s</span>\n%s", name,
                                  details);
}

static char *
dup_note_tooltip (SlTimeline *self, const SlNote *note)
{
  g_autofree char *heading = sl_note_dup_heading (note, sl_view_get_trace (self->view));
  g_autofree char *place = sl_format_period (sl_view_get_trace (self->view), note->time);
  g_autofree char *text = sl_note_dup_text (note, MAX_TOOLTIP_NAME_LENGTH);

  return g_markup_printf_escaped ("<b>%s</b>\n%s%s%s", heading, place, *text != '\0' ? "\n" : "",
                                  text);
}

static gboolean
sl_timeline_query_tooltip (GtkWidget *widget,
                           int x,
                           int y,
                           gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
  SlTimeline *self = SL_TIMELINE (widget);
  const SlNote *note = sl_timeline_hit_tag (self, x, y);
  g_autofree char *markup = NULL;

  if (by_keyboard || self->drag != SL_DRAG_NONE || self->held_keys != 0)
    return FALSE;
  markup = note != NULL ? dup_note_tooltip (self, note)
                        : dup_tooltip (self, sl_timeline_hit (self, x, y));
  if (markup == NULL)
    return FALSE;
  gtk_label_set_markup (self->tooltip, markup);
  gtk_tooltip_set_custom (tooltip, GTK_WIDGET (self->tooltip));
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 12, y - 8, 24, 16 });
  return TRUE;
}

static void
on_trace_changed (SlTimeline *self)
{
  self->lane = NULL;
  if (self->popover != NULL && !sl_popover_edits_a_note (self->popover))
    gtk_popover_popdown (GTK_POPOVER (self->popover));
}

static void
sl_timeline_dispose (GObject *object)
{
  SlTimeline *self = SL_TIMELINE (object);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->tooltip);
  G_OBJECT_CLASS (sl_timeline_parent_class)->dispose (object);
}

static void
sl_timeline_finalize (GObject *object)
{
  SlTimeline *self = SL_TIMELINE (object);

  g_clear_pointer (&self->fitted, sl_chart_unref);
  g_clear_pointer (&self->fitted_from, sl_chart_unref);
  g_object_unref (self->view);
  g_object_unref (self->scroll);
  G_OBJECT_CLASS (sl_timeline_parent_class)->finalize (object);
}

static void
sl_timeline_class_init (SlTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sl_timeline_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_timeline_finalize;
  widget_class->snapshot = sl_timeline_snapshot;
  widget_class->size_allocate = sl_timeline_size_allocate;
  widget_class->query_tooltip = sl_timeline_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  sl_timeline_class_add_keys (widget_class);
  sl_timeline_class_add_lane_actions (widget_class);
  sl_timeline_class_add_note_actions (widget_class);
}

static void
sl_timeline_init (SlTimeline *self)
{
  self->ruler_height = SL_TIMELINE_RULER_HEIGHT;
  self->scroll = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  self->tooltip = g_object_ref_sink (g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                                   PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                                   TOOLTIP_WIDTH_CHARS, "xalign", 0.0, NULL));
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE,
                "height-request", SL_TIMELINE_RULER_HEIGHT + MIN_TRACKS_HEIGHT, NULL);
  sl_painted_follow_style (GTK_WIDGET (self));
  sl_timeline_add_pointer_input (self);
  sl_timeline_add_held_keys (self);
}

SlTimeline *
sl_timeline_new (SlView *view)
{
  SlTimeline *self = g_object_new (SL_TYPE_TIMELINE, NULL);

  self->view = g_object_ref (view);
  self->wanted_scroll = sl_view_get_sight (view).scroll;
  if (sl_view_get_name_width (view) == 0)
    sl_view_set_name_width (view, sl_scene_suggest_name_width (sl_view_get_chart (view),
                                                               sl_painted_get_fonts (),
                                                               MAX_SUGGESTED_NAME_WIDTH));
  g_signal_connect_object (view, "notify", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "reveal", G_CALLBACK (reveal_selection), self, G_CONNECT_SWAPPED);
  sl_view_watch (view, "trace", G_CALLBACK (on_trace_changed), self);
  sl_view_watch (view, "notes", G_CALLBACK (on_layout_changed), self);
  sl_view_watch (view, "chart", G_CALLBACK (on_layout_changed), self);
  sl_view_watch (view, "selection", G_CALLBACK (announce_selection), self);
  announce_selection (self);
  return self;
}

void
sl_timeline_show_popover (SlTimeline *self, GtkWidget *popover, SlBox target)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = popover;
  sl_popover_open_at (popover, self,
                      &GRAPHENE_RECT_INIT ((float) target.x, (float) target.y, (float) target.width,
                                           (float) target.height));
}

void
sl_timeline_allow_notes (SlTimeline *self)
{
  self->takes_notes = TRUE;
}

void
sl_timeline_set_zero (SlTimeline *self, gint64 zero)
{
  self->zero = zero;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sl_timeline_hide_ruler (SlTimeline *self)
{
  self->ruler_height = 0;
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, MIN_TRACKS_HEIGHT);
}

GtkAdjustment *
sl_timeline_get_scroll (SlTimeline *self)
{
  return self->scroll;
}
