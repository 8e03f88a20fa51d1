#pragma once

#include "app/timeline/sl-timeline.h"

typedef enum
{
  SL_DRAG_NONE,
  SL_DRAG_PAN,
  SL_DRAG_SCROLL,
  SL_DRAG_MEASURE,
  SL_DRAG_RESIZE_NAMES,
} SlDrag;

struct _SlTimeline
{
  GtkWidget parent_instance;

  SlView *view;
  GtkAdjustment *scroll;
  GtkLabel *tooltip; /* GTK's own does not wrap a text of several lines */
  gint64 zero;
  int ruler_height;
  gboolean wants_reveal; /* once the chart has the selection's lane */

  gboolean has_pointer;
  double pointer_x;
  double pointer_y;
  SlDrag drag;
  gboolean has_dragged;
  SlViewport drag_viewport;
  double drag_scroll;
  gint64 drag_time;
  double pinch_scale;

  guint held_keys;
  guint key_tick;
  gint64 last_frame_time;

  GtkWidget *menu;
  SlLane *menu_lane;
};

void sl_timeline_add_pointer_input (SlTimeline *timeline);
void sl_timeline_add_held_keys (SlTimeline *timeline);
void sl_timeline_class_add_keys (GtkWidgetClass *widget_class);
void sl_timeline_class_add_lane_actions (GtkWidgetClass *widget_class);

/* @track may be NULL, for the items that need none. */
void sl_timeline_show_lane_menu (SlTimeline *timeline, const SlTrack *track, double x, double y);
void sl_timeline_toggle_flag (SlTimeline *timeline, SlLane *lane, SlTrackFlags flag);

/* Where the pointer is across the plot, from 0 to 1; else the selection, or the middle. */
double sl_timeline_get_focus (SlTimeline *timeline);

/* The time at @x, drawn to the edge of a nearby bar or marker, and to a whole cycle. */
gint64 sl_timeline_pick_time (SlTimeline *timeline, double x, double y);
SlHit sl_timeline_hit (SlTimeline *timeline, double x, double y);

/* The ruler, the measured range and the markers. */
void sl_timeline_paint_overlay (SlView *view,
                                const SlScene *scene,
                                const SlRuler *ruler,
                                SlCanvas *canvas);

static inline void
sl_timeline_scroll_by (SlTimeline *timeline, double distance)
{
  gtk_adjustment_set_value (timeline->scroll,
                            gtk_adjustment_get_value (timeline->scroll) + distance);
}
