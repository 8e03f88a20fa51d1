#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* The ruler and the tracks of a view, painted by the chart's painter. */
#define SL_TYPE_TIMELINE (sl_timeline_get_type ())
G_DECLARE_FINAL_TYPE (SlTimeline, sl_timeline, SL, TIMELINE, GtkWidget)

#define SL_TIMELINE_RULER_HEIGHT 42

SlTimeline *sl_timeline_new (SlView *view);
GtkAdjustment *sl_timeline_get_scroll (SlTimeline *timeline);

/* Lets the user write notes, which only makes sense where they are kept. */
void sl_timeline_allow_notes (SlTimeline *timeline);

/* The time that the ruler calls 0. */
void sl_timeline_set_zero (SlTimeline *timeline, gint64 zero);

/* For a timeline that stands under another with the same axis. */
void sl_timeline_hide_ruler (SlTimeline *timeline);

/* What it would paint now, in its own coordinates. */
SlScene sl_timeline_get_scene (SlTimeline *timeline);
