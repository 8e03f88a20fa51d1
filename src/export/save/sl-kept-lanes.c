#include "export/save/sl-kept-lanes.h"

struct _SlKeptLanes
{
  GHashTable *tids_by_pid; /* each value is a set; the trace owns the strings */
};

static GHashTable *
add_process (SlKeptLanes *self, SlProcess *process)
{
  GHashTable *tids = g_hash_table_lookup (self->tids_by_pid, sl_process_get_id (process));

  if (tids == NULL)
    {
      tids = g_hash_table_new (g_str_hash, g_str_equal);
      g_hash_table_insert (self->tids_by_pid, (gpointer) sl_process_get_id (process), tids);
    }
  return tids;
}

static void
add_thread (SlKeptLanes *self, SlThread *thread)
{
  GHashTable *tids = add_process (self, sl_thread_get_process (thread));

  if (sl_thread_get_id (thread) != NULL)
    g_hash_table_add (tids, (gpointer) sl_thread_get_id (thread));
}

SlKeptLanes *
sl_kept_lanes_new (SlTrace *trace, SlLaneSet *lanes)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const GPtrArray *counters = sl_trace_get_counters (trace);
  SlKeptLanes *self = g_new0 (SlKeptLanes, 1);

  self->tids_by_pid =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_set_has (lanes, threads->pdata[i]))
      add_thread (self, threads->pdata[i]);
  for (guint i = 0; i < counters->len; i++)
    if (sl_lane_set_has (lanes, counters->pdata[i]))
      add_process (self, sl_counter_get_process (counters->pdata[i]));
  return self;
}

void
sl_kept_lanes_free (SlKeptLanes *self)
{
  g_hash_table_unref (self->tids_by_pid);
  g_free (self);
}

gboolean
sl_kept_lanes_has_process (const SlKeptLanes *self, const char *pid)
{
  return self == NULL || g_hash_table_contains (self->tids_by_pid, pid);
}

gboolean
sl_kept_lanes_has_thread (const SlKeptLanes *self, const char *pid, const char *tid)
{
  GHashTable *tids = self != NULL ? g_hash_table_lookup (self->tids_by_pid, pid) : NULL;

  return self == NULL || (tids != NULL && g_hash_table_contains (tids, tid));
}
