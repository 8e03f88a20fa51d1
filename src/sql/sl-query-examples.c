#include <glib/gi18n.h>

#include "model/sl-schedule.h"
#include "producers/sl-producers.h"
#include "sql/sl-query.h"

/* docs/queries.md has the same. */

static gboolean
is_gpu (SlTrace *trace)
{
  return sl_trace_has_producer (trace, &sl_producer_pytorch);
}

static gboolean
is_ai_engine (SlTrace *trace)
{
  return sl_trace_has_producer (trace, &sl_producer_ai_engine);
}

static gboolean
has_flows (SlTrace *trace)
{
  return sl_trace_get_counts (trace)->flows > 0;
}

static gboolean
has_scheduling (SlTrace *trace)
{
  return sl_trace_get_cpus (trace)->len > 0;
}

static gboolean
has_counters (SlTrace *trace)
{
  return sl_trace_get_counters (trace)->len > 0;
}

const SlQueryExample sl_query_examples[] = {
  { N_ ("The slowest intervals"),
    "SELECT id, ts, dur, name, lane\n"
    "FROM slice\n"
    "ORDER BY dur DESC\n"
    "LIMIT 100",
    NULL },
  { N_ ("Time by name"),
    "SELECT name, count(*) AS count, sum(dur) AS total, sum(self_dur) AS self\n"
    "FROM slice\n"
    "WHERE dur > 0\n"
    "GROUP BY name\n"
    "ORDER BY self DESC",
    NULL },
  { N_ ("Outliers: over twice the mean of their name"),
    "WITH usual AS (SELECT name, avg(dur) AS mean FROM slice WHERE dur > 0 GROUP BY name)\n"
    "SELECT id, ts, dur, name, round(dur / mean, 1) AS times_mean\n"
    "FROM usual JOIN slice USING (name)\n"
    "WHERE dur > 2 * mean\n"
    "ORDER BY dur - mean DESC\n"
    "LIMIT 100",
    NULL },
  { N_ ("Who calls what"),
    "SELECT parent.name AS caller, child.name AS callee, count(*) AS count, sum(child.dur) AS "
    "total\n"
    "FROM slice child JOIN slice parent ON parent.id = child.parent_id\n"
    "WHERE child.dur > 0\n"
    "GROUP BY caller, callee\n"
    "ORDER BY total DESC",
    NULL },
  { N_ ("The longest pauses of each lane"),
    "SELECT * FROM (\n"
    "  SELECT ts + dur AS ts, lead(ts) OVER (PARTITION BY track_id ORDER BY ts) - ts - dur AS dur, "
    "lane\n"
    "  FROM slice\n"
    "  WHERE depth = 0 AND dur > 0)\n"
    "WHERE dur > 0\n"
    "ORDER BY dur DESC\n"
    "LIMIT 100",
    NULL },
  { N_ ("Which arguments there are"),
    "SELECT flat_key, count(*) AS count, count(DISTINCT display_value) AS distinct_values\n"
    "FROM args\n"
    "GROUP BY flat_key\n"
    "ORDER BY count DESC",
    NULL },
  { N_ ("Kernels by stream and grid"),
    "SELECT extract_arg(arg_set_id, 'args.stream') AS stream,\n"
    "  extract_arg(arg_set_id, 'args.grid') AS grid, count(*) AS count, sum(dur) AS total\n"
    "FROM slice\n"
    "WHERE category = 'kernel'\n"
    "GROUP BY stream, grid\n"
    "ORDER BY total DESC",
    is_gpu },
  { N_ ("The longest delays along flows"),
    "SELECT target.id, source.name AS source, target.name AS target,\n"
    "  target.ts - source.ts AS delay\n"
    "FROM flow\n"
    "JOIN slice source ON source.id = slice_out\n"
    "JOIN slice target ON target.id = slice_in\n"
    "ORDER BY delay DESC\n"
    "LIMIT 100",
    has_flows },
  { N_ ("CPU time by process"),
    "SELECT process.name, pid, sum(dur) AS cpu_time\n"
    "FROM sched JOIN thread USING (utid) JOIN process USING (upid)\n"
    "WHERE dur > 0\n"
    "GROUP BY upid\n"
    "ORDER BY cpu_time DESC",
    has_scheduling },
  { N_ ("The longest waits for a CPU"),
    "SELECT thread_state.id, ts, dur, thread.name, tid\n"
    "FROM thread_state JOIN thread USING (utid)\n"
    "WHERE state IN ('R', 'R+')\n"
    "ORDER BY dur DESC\n"
    "LIMIT 100",
    has_scheduling },
  { N_ ("The peak of each counter"),
    "SELECT name, max(value) AS peak, ts\n"
    "FROM counter JOIN counter_track ON counter_track.id = track_id\n"
    "GROUP BY track_id",
    has_counters },
  { N_ ("The slowest kernel calls"),
    "SELECT kernel_call.id, ts, dur, process.name AS tile\n"
    "FROM kernel_call JOIN process USING (upid)\n"
    "ORDER BY dur DESC\n"
    "LIMIT 100",
    is_ai_engine },
  { 0 },
};
