#pragma once

#include "model/sl-lane-set.h"

/* What is being looked at, in one trace. It does not own its lanes. */
typedef struct
{
  SlRange range;
  SlLaneSet *lanes;
} SlScope;

#define SL_SCOPE_ALL ((SlScope){ SL_RANGE_ALL, NULL })

static inline gboolean
sl_scope_is_all (SlScope scope)
{
  return sl_range_is_all (scope.range) && scope.lanes == NULL;
}

/* Whether @thread is in it, and holds intervals and not states. */
static inline gboolean
sl_scope_has_intervals_of (SlScope scope, SlThread *thread)
{
  return sl_lane_get_kind (SL_LANE (thread)) == SL_LANE_INTERVALS &&
         sl_lane_set_has (scope.lanes, thread);
}
