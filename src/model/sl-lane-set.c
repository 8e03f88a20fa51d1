#include "model/sl-lane-set.h"

#include "model/sl-lane-filter.h"

SlLaneSet *
sl_lane_set_new (void)
{
  return g_hash_table_new (NULL, NULL);
}

SlLaneSet *
sl_lane_set_new_matching (SlTrace *trace, const char *pattern)
{
  g_autoptr (SlLaneFilter) filter = sl_lane_filter_new (pattern);
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const GPtrArray *counters = sl_trace_get_counters (trace);
  SlLaneSet *lanes;

  if (filter == NULL)
    return NULL;
  lanes = sl_lane_set_new ();
  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_filter_has (filter, threads->pdata[i]))
      g_hash_table_add (lanes, threads->pdata[i]);
  for (guint i = 0; i < counters->len; i++)
    if (sl_lane_filter_has (filter, counters->pdata[i]))
      g_hash_table_add (lanes, counters->pdata[i]);
  return lanes;
}

gboolean
sl_lane_set_has_process (SlLaneSet *lanes, SlProcess *process)
{
  const GPtrArray *children = sl_lane_get_children (SL_LANE (process));

  for (guint i = 0; i < children->len; i++)
    if (sl_lane_set_has (lanes, children->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean
sl_lane_set_has_item (SlLaneSet *lanes, SlTrace *trace, SlItem item)
{
  return lanes == NULL || sl_lane_set_has (lanes, sl_trace_get_thread_of (trace, item));
}

static gboolean
is_missing_from (gpointer lane, gpointer value, gpointer other)
{
  return !g_hash_table_contains (other, lane);
}

gboolean
sl_lane_set_equal (SlLaneSet *one, SlLaneSet *other)
{
  if (one == NULL || other == NULL)
    return one == other;
  return g_hash_table_size (one) == g_hash_table_size (other) &&
         g_hash_table_find (one, is_missing_from, other) == NULL;
}
