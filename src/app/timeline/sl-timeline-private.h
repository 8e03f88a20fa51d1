#pragma once

#include "app/timeline/sl-timeline.h"
#include "chart/sl-paint-notes.h"

typedef enum
{
  SL_DRAG_NONE,
  SL_DRAG_PAN,
  SL_DRAG_SCROLL,
  SL_DRAG_MOVE_LANE,
  SL_DRAG_MEASURE,
  SL_DRAG_RESIZE_NAMES,
} SlDrag;

struct _SlTimeline
{
  GtkWidget parent_instance;

  SlView *view;
  SlChart *fitted; /* the view's chart, with rows that fill the height */
  SlChart *fitted_from;
  double fitted_height;
  GtkAdjustment *scroll;
  double wanted_scroll; /* until there is a height */
  GtkLabel *tooltip;    /* GTK's own does not wrap a text of several lines */
  gint64 zero;
  int height;
  int ruler_height;
  gboolean takes_notes;
  gboolean wants_reveal; /* once the chart has the selection's row */

  gboolean was_entered; /* by the pointer, which was last here: */
  double pointer_x;
  double pointer_y;
  SlDrag drag;
  gboolean has_dragged;
  gboolean has_clicked_selection;
  SlViewport drag_viewport;
  double drag_scroll;
  gint64 drag_time;
  double pinch_scale;

  guint held_keys;
  guint key_tick;
  gint64 last_frame_time;

  GtkWidget *popover;
  SlLane *lane; /* that the popover or the drag is about */
  gint64 menu_time;
};

void sl_timeline_add_pointer_input (SlTimeline *timeline);
void sl_timeline_add_held_keys (SlTimeline *timeline);
void sl_timeline_class_add_keys (GtkWidgetClass *widget_class);
void sl_timeline_class_add_lane_actions (GtkWidgetClass *widget_class);
void sl_timeline_class_add_note_actions (GtkWidgetClass *widget_class);

/* @track may be NULL, for the items that need none. */
void sl_timeline_show_lane_menu (SlTimeline *timeline, const SlTrack *track, double x, double y);
/* Takes the place of any other popover. */
void sl_timeline_show_popover (SlTimeline *timeline, GtkWidget *popover, SlBox target);

/* That of the selection; without one, that under the pointer. It may be NULL. */
const SlTrack *sl_timeline_get_focus_track (SlTimeline *timeline);

/* Moving the timeline's `lane` among its siblings: by one place, or to where the pointer is. The
 * last says where that would be, and is FALSE if nowhere. */
void sl_timeline_step_lane (SlTimeline *timeline, int direction);
void sl_timeline_drop_lane (SlTimeline *timeline);
gboolean sl_timeline_locate_drop (SlTimeline *timeline, double *y);

/* Notes have their tags in a band under the ruler. */
guint sl_timeline_count_tag_rows (SlTimeline *timeline);
GArray *sl_timeline_dup_tags (SlTimeline *timeline, const SlScene *scene);
const SlNote *sl_timeline_hit_tag (SlTimeline *timeline, double x, double y);
void sl_timeline_edit_note (SlTimeline *timeline, SlRange time);

/* Where a key would put a marker. */
gint64 sl_timeline_choose_time (SlTimeline *timeline);

void sl_timeline_toggle_flag (SlTimeline *timeline, SlLane *lane, SlTrackFlags flag);

/* Where the pointer is across the plot, from 0 to 1; else the selection, or the middle. */
double sl_timeline_get_focus (SlTimeline *timeline);

/* The time at @x, drawn to the edge of a nearby bar or marker, and to a whole cycle. */
gint64 sl_timeline_pick_time (SlTimeline *timeline, double x, double y);
SlHit sl_timeline_hit (SlTimeline *timeline, double x, double y);

/* The ruler, the measured range and the notes. */
void sl_timeline_paint_overlay (SlTimeline *timeline,
                                const SlScene *scene,
                                const SlRuler *ruler,
                                SlCanvas *canvas);

static inline void
sl_timeline_scroll_by (SlTimeline *timeline, double distance)
{
  gtk_adjustment_set_value (timeline->scroll,
                            gtk_adjustment_get_value (timeline->scroll) + distance);
}

gboolean sl_timeline_has_pointer (SlTimeline *self);
