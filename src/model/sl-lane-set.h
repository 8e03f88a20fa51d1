#pragma once

#include "model/sl-trace.h"

/* Some of one trace's threads and counters. NULL stands for all of them. */
typedef GHashTable SlLaneSet;

SlLaneSet *sl_lane_set_new (void);

/* The lanes that an SlLaneFilter with @pattern picks. NULL if there is no pattern. */
SlLaneSet *sl_lane_set_new_matching (SlTrace *trace, const char *pattern);

static inline gboolean
sl_lane_set_has (SlLaneSet *lanes, gconstpointer lane)
{
  return lanes == NULL || g_hash_table_contains (lanes, lane);
}

gboolean sl_lane_set_equal (SlLaneSet *one, SlLaneSet *other);

/* Whether it has any lane of @process. */
gboolean sl_lane_set_has_process (SlLaneSet *lanes, SlProcess *process);
gboolean sl_lane_set_has_item (SlLaneSet *lanes, SlTrace *trace, SlItem item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlLaneSet, g_hash_table_unref)
