#pragma once

#include "model/sl-item-set.h"
#include "model/sl-lane-set.h"

/* What is being looked at, in one trace. It owns nothing. */
typedef struct
{
  SlRange range;
  SlLaneSet *lanes;
  SlItemSet *items;   /* those that pass its filter */
  const char *filter; /* as the user wrote it; both are NULL if there is none */
} SlScope;

#define SL_SCOPE_ALL ((SlScope){ .range = SL_RANGE_ALL })

static inline gboolean
sl_scope_is_all (SlScope scope)
{
  return sl_range_is_all (scope.range) && scope.lanes == NULL && scope.items == NULL;
}

/* Whether @thread is in it, and holds the trace's own intervals: no states, and no query's results.
 */
static inline gboolean
sl_scope_has_intervals_of (SlScope scope, SlThread *thread)
{
  return sl_lane_get_kind (SL_LANE (thread)) == SL_LANE_INTERVALS &&
         !sl_process_holds_results (sl_thread_get_process (thread)) &&
         sl_lane_set_has (scope.lanes, thread);
}

/* Whether the lanes and the filter let @item in, whenever it is. */
static inline gboolean
sl_scope_admits (SlScope scope, SlTrace *trace, SlItem item)
{
  return sl_item_set_has (scope.items, item) && sl_lane_set_has_item (scope.lanes, trace, item);
}
