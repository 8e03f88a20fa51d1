#pragma once

#include "model/sl-records.h"
#include "model/sl-types.h"

/* A node in a trace's tree of lanes. Its properties are "name", "key" and "parent". */

SlLaneKind sl_lane_get_kind (SlLane *lane);

/* NULL unless a producer made it. */
const SlLaneRole *sl_lane_get_role (SlLane *lane);

/* Whether its spans are work, and so count as busy time. */
gboolean sl_lane_holds_work (SlLane *lane);

/* Whether its spans are worth a row each in a list of events. */
gboolean sl_lane_is_listed (SlLane *lane);

SlTrace *sl_lane_get_trace (SlLane *lane);
const char *sl_lane_get_name (SlLane *lane);

/* The name, and for a process its labels. */
char *sl_lane_dup_title (SlLane *lane);

/* The document whose metadata gave the name, or NULL. */
const SlPart *sl_lane_get_named_by (SlLane *lane);

/* It names the lane from one load to the next, as a pointer or an index does not. */
char *sl_lane_dup_key (SlLane *lane);

/* NULL at the top of the tree. */
SlLane *sl_lane_get_parent (SlLane *lane);

/* The lane itself, or the one above it that is a process. */
SlProcess *sl_lane_get_process (SlLane *lane);

/* In display order. Both are NULL unless it is a group. */
const GPtrArray *sl_lane_get_children (SlLane *lane);
GListModel *sl_lane_list_children (SlLane *lane);
