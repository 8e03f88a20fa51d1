#pragma once

#include "model/sl-trace.h"

/* Picks lanes by name. The pattern is a regular expression, or plain text if it is not a valid one.
 * It ignores case and may match anywhere in "process/lane", or be anchored on the lane's name. */
typedef struct _SlLaneFilter SlLaneFilter;

/* NULL, which picks every lane, if @pattern is NULL or empty. */
SlLaneFilter *sl_lane_filter_new (const char *pattern);
void sl_lane_filter_free (SlLaneFilter *filter);
gboolean sl_lane_filter_has (const SlLaneFilter *filter, SlLane *lane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlLaneFilter, sl_lane_filter_free)
