#pragma once

#include "app/timeline/sl-timeline.h"

/* A timeline with what goes around it: the lane filter, the overview and the scrollbars. It passes
 * the focus on to the timeline. */
#define SL_TYPE_TIMELINE_BOX (sl_timeline_box_get_type ())
G_DECLARE_FINAL_TYPE (SlTimelineBox, sl_timeline_box, SL, TIMELINE_BOX, GtkBox)

GtkWidget *sl_timeline_box_new (SlView *view);
