#include <math.h>

#include "sql/sl-sql-table.h"

/* The tables of threads, processes and tracks, and that of the counters' samples. */

static const SlSqlColumn thread_columns[] = {
  { "utid", "INTEGER", SL_SQL_ROW },
  { "tid", "INTEGER", SL_SQL_SCANNED },
  { "name", "TEXT", SL_SQL_FINE },
  { "id", "INTEGER", SL_SQL_ROW },
  { "upid", "INTEGER", SL_SQL_FINE },
  { "is_main_thread", "INTEGER", SL_SQL_SCANNED },
  { 0 },
};

static const SlSqlColumn process_columns[] = {
  { "upid", "INTEGER", SL_SQL_ROW },
  { "pid", "INTEGER", SL_SQL_SCANNED },
  { "name", "TEXT", SL_SQL_FINE },
  { "id", "INTEGER", SL_SQL_ROW },
  { 0 },
};

enum
{
  ACTOR_WRITTEN_ID = 1,
  ACTOR_NAME,
  THREAD_UPID = 4,
  THREAD_IS_MAIN,
};

static SlDatum
get_actor (const SlSqlCatalog *catalog, const GArray *actors, guint32 row, guint column)
{
  const SlSqlActor *actor = &g_array_index (actors, SlSqlActor, row);
  SlDatum id = column == ACTOR_WRITTEN_ID ? sl_datum_parse (actor->id) : SL_NO_DATUM;

  switch (column)
    {
    case ACTOR_WRITTEN_ID:
      return id.kind == SL_DATUM_INTEGER ? id : sl_datum_of_text (actor->id);
    case ACTOR_NAME:
      return sl_datum_of_text (actor->name);
    case THREAD_UPID:
      return sl_sql_number_or_null (actor->upid);
    case THREAD_IS_MAIN:
      return actor->upid == 0
                 ? SL_NO_DATUM
                 : sl_datum_of_integer (g_str_equal (
                       actor->id,
                       g_array_index (catalog->processes, SlSqlActor, actor->upid - 1).id));
    default:
      return sl_datum_of_integer (row + 1);
    }
}

static guint32
count_threads (SlSqlCatalog *catalog)
{
  return catalog->threads->len;
}

static SlDatum
get_thread (SlSqlCatalog *catalog, guint32 row, guint column)
{
  return get_actor (catalog, catalog->threads, row, column);
}

static guint32
count_processes (SlSqlCatalog *catalog)
{
  return catalog->processes->len;
}

static SlDatum
get_process (SlSqlCatalog *catalog, guint32 row, guint column)
{
  return get_actor (catalog, catalog->processes, row, column);
}

enum
{
  TRACK_ID,
  TRACK_NAME,
  TRACK_PARENT,
  TRACK_OWNER,
};

#define TRACK_COLUMNS                                                                              \
  { "id", "INTEGER", SL_SQL_ROW }, { "name", "TEXT", SL_SQL_FINE },                                \
  {                                                                                                \
    "parent_id", "INTEGER", SL_SQL_SCANNED                                                         \
  }

static const SlSqlColumn track_columns[] = { TRACK_COLUMNS, { 0 } };
static const SlSqlColumn thread_track_columns[] = { TRACK_COLUMNS,
                                                    { "utid", "INTEGER", SL_SQL_FINE },
                                                    { 0 } };
static const SlSqlColumn process_track_columns[] = { TRACK_COLUMNS,
                                                     { "upid", "INTEGER", SL_SQL_FINE },
                                                     { 0 } };
static const SlSqlColumn cpu_track_columns[] = { TRACK_COLUMNS,
                                                 { "cpu", "INTEGER", SL_SQL_SCANNED },
                                                 { 0 } };

static const SlSqlTrack *
find_track (const SlSqlCatalog *catalog, guint32 row)
{
  return &g_array_index (catalog->tracks, SlSqlTrack, row);
}

static guint32
count_tracks (SlSqlCatalog *catalog)
{
  return catalog->tracks->len;
}

/* A track that the file nests in another has that one in its name, and no parent. */
static SlDatum
get_track (SlSqlCatalog *catalog, guint32 row, guint column)
{
  if (column == TRACK_ID)
    return sl_datum_of_integer (row);
  if (column == TRACK_NAME)
    return sl_datum_of_text (find_track (catalog, row)->name);
  return sl_sql_number_or_null (column == TRACK_OWNER ? find_track (catalog, row)->upid : 0);
}

static SlDatum
get_thread_track (SlSqlCatalog *catalog, guint32 row, guint column)
{
  return column == TRACK_OWNER ? sl_sql_number_or_null (find_track (catalog, row)->utid)
                               : get_track (catalog, row, column);
}

static SlDatum
get_cpu_track (SlSqlCatalog *catalog, guint32 row, guint column)
{
  g_autofree char *cpu = column == TRACK_OWNER
                             ? sl_counter_dup_id (SL_COUNTER (find_track (catalog, row)->lane))
                             : NULL;

  return column == TRACK_OWNER
             ? sl_datum_of_integer (cpu != NULL ? g_ascii_strtoll (cpu, NULL, 10) : 0)
             : get_track (catalog, row, column);
}

static gboolean
is_track (SlSqlCatalog *catalog, guint32 row)
{
  SlLane *lane = find_track (catalog, row)->lane;

  return (sl_lane_get_kind (lane) == SL_LANE_INTERVALS || SL_IS_COUNTER (lane)) &&
         !sl_process_holds_results (sl_lane_get_process (lane));
}

static gboolean
is_counter_track (SlSqlCatalog *catalog, guint32 row)
{
  return is_track (catalog, row) && SL_IS_COUNTER (find_track (catalog, row)->lane);
}

static gboolean
is_thread_track (SlSqlCatalog *catalog, guint32 row)
{
  return is_track (catalog, row) && find_track (catalog, row)->utid != 0;
}

static gboolean
is_process_track (SlSqlCatalog *catalog, guint32 row)
{
  const SlSqlTrack *track = find_track (catalog, row);

  return is_track (catalog, row) && SL_IS_THREAD (track->lane) && track->utid == 0 &&
         track->upid != 0;
}

static gboolean
is_process_counter_track (SlSqlCatalog *catalog, guint32 row)
{
  return is_counter_track (catalog, row) && find_track (catalog, row)->upid != 0;
}

static gboolean
is_cpu_counter_track (SlSqlCatalog *catalog, guint32 row)
{
  return is_counter_track (catalog, row) &&
         sl_process_get_system_group (sl_lane_get_process (find_track (catalog, row)->lane)) ==
             SL_GROUP_CPU_COUNTERS;
}

static const SlSqlColumn counter_columns[] = {
  { "id", "INTEGER", SL_SQL_ROW },
  { "ts", "INTEGER", SL_SQL_FINE },
  { "value", "REAL", SL_SQL_SCANNED },
  { "track_id", "INTEGER", SL_SQL_COARSE },
  { 0 },
};

enum
{
  COUNTER_TS = 1,
  COUNTER_VALUE,
  COUNTER_TRACK,
};

static guint32
count_samples (SlSqlCatalog *catalog)
{
  return (guint32) catalog->first_samples[sl_trace_get_counters (catalog->trace)->len];
}

static const SlSample *
find_sample (const SlSqlCatalog *catalog, guint32 row, guint32 *track)
{
  const GPtrArray *counters = sl_trace_get_counters (catalog->trace);
  guint low = 0;

  for (guint high = counters->len; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;

      *(catalog->first_samples[middle] <= row ? &low : &high) = middle;
    }
  *track = sl_trace_get_threads (catalog->trace)->len + low;
  return &sl_counter_get_samples (counters->pdata[low],
                                  &(gsize){ 0 })[row - catalog->first_samples[low]];
}

static SlDatum
get_sample (SlSqlCatalog *catalog, guint32 row, guint column)
{
  guint32 track;
  const SlSample *sample = find_sample (catalog, row, &track);

  if (column == COUNTER_VALUE)
    return (SlDatum){ SL_DATUM_REAL, .real = sample->value };
  return column == COUNTER_TS ? sl_sql_catalog_get_time (catalog, sample->time)
                              : sl_datum_of_integer (column == COUNTER_TRACK ? track : row);
}

static gboolean
holds_sample (SlSqlCatalog *catalog, guint32 row)
{
  guint32 track;
  const SlSample *sample = find_sample (catalog, row, &track);

  return !isnan (sample->value) && sl_range_contains (catalog->scope.range, sample->time) &&
         is_track (catalog, track) &&
         sl_lane_set_has (catalog->scope.lanes, find_track (catalog, track)->lane);
}

const SlSqlTable sl_sql_lane_tables[] = {
  { "thread", thread_columns, count_threads, get_thread, .first_id = 1 },
  { "process", process_columns, count_processes, get_process, .first_id = 1 },
  { "track", track_columns, count_tracks, get_track, .holds = is_track },
  { "thread_track", thread_track_columns, count_tracks, get_thread_track,
    .holds = is_thread_track },
  { "process_track", process_track_columns, count_tracks, get_track, .holds = is_process_track },
  { "counter_track", process_track_columns, count_tracks, get_track, .holds = is_counter_track },
  { "process_counter_track", process_track_columns, count_tracks, get_track,
    .holds = is_process_counter_track },
  { "cpu_counter_track", cpu_track_columns, count_tracks, get_cpu_track,
    .holds = is_cpu_counter_track },
  { "counter", counter_columns, count_samples, get_sample, .holds = holds_sample },
  { 0 },
};
