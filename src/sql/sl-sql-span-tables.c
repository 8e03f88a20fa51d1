#include "producers/sl-producers.h"
#include "sql/sl-sql-table.h"

/* The tables whose rows are items, and that of the flows between them. */

/* After so many single reads, all events are read in one sweep. */
#define MAX_SINGLE_READS 32

/* Each table of items starts with these. */
enum
{
  ID,
  TS,
  DUR,
  N_COMMON
};

#define COMMON_COLUMNS(id_access)                                                                  \
  { "id", SL_SQL_ITEM, id_access }, { "ts", "INTEGER", SL_SQL_FINE },                              \
  {                                                                                                \
    "dur", "INTEGER", SL_SQL_FINE                                                                  \
  }

static SlDatum
get_common (const SlSqlCatalog *catalog, SlItem item, guint column)
{
  const SlSpan *span = &catalog->spans[item];

  if (column == ID)
    return sl_datum_of_integer (item);
  if (column == DUR && span->flags & SL_SPAN_UNFINISHED)
    return sl_datum_of_integer (-1);
  return sl_sql_catalog_get_time (catalog, column == TS ? span->start : span->end - span->start);
}

enum
{
  SLICE_NAME = N_COMMON,
  SLICE_CATEGORY,
  SLICE_DEPTH,
  SLICE_PARENT,
  SLICE_TRACK,
  SLICE_ARGUMENTS,
  SLICE_THREAD_DUR,
  SLICE_SELF_DUR,
  SLICE_LANE,
  SLICE_PROCESS,
  SLICE_FILE,
};

static const SlSqlColumn slice_columns[] = {
  COMMON_COLUMNS (SL_SQL_ROW),
  { "name", "TEXT", SL_SQL_COARSE },
  { "category", "TEXT", SL_SQL_COARSE },
  { "depth", "INTEGER", SL_SQL_SCANNED },
  { "parent_id", SL_SQL_ITEM, SL_SQL_FINE },
  { "track_id", "INTEGER", SL_SQL_COARSE },
  { "arg_set_id", SL_SQL_ITEM, SL_SQL_ROW },
  { "thread_dur", "INTEGER", SL_SQL_SCANNED },
  { "self_dur", "INTEGER", SL_SQL_FINE },
  { "lane", "TEXT", SL_SQL_COARSE },
  { "process", "TEXT", SL_SQL_COARSE },
  { "file", "TEXT", SL_SQL_SCANNED },
  { 0 },
};

static guint32
count_slices (SlSqlCatalog *catalog)
{
  return sl_trace_get_first_state (catalog->trace);
}

static gboolean
holds_slice (SlSqlCatalog *catalog, guint32 item)
{
  return sl_item_set_has (catalog->items, item);
}

/* Negative where it is unknown. */
static gint64
read_cpu_time (SlEventReader *reader, SlItem item)
{
  SlTimeSum time;

  return sl_event_reader_read_cpu_time (reader, item, &time) ? (gint64) MIN (time, G_MAXINT64) : -1;
}

static void
note_cpu_time (const SlSweeper *sweeper, SlItem item, gpointer times)
{
  ((gint64 *) times)[item] = read_cpu_time (sweeper->begins, item);
}

static SlDatum
get_cpu_time (SlSqlCatalog *catalog, SlItem item)
{
  gsize count = count_slices (catalog);
  gint64 time;

  if (catalog->n_cpu_times_read == MAX_SINGLE_READS && catalog->cpu_times == NULL &&
      sl_sql_catalog_spend (catalog, count * sizeof (gint64)))
    sl_sweep (catalog->trace, NULL, note_cpu_time, catalog->cpu_times = g_new0 (gint64, count),
              catalog->job, &catalog->error);
  catalog->n_cpu_times_read += catalog->cpu_times == NULL;
  time = catalog->cpu_times != NULL ? catalog->cpu_times[item]
                                    : read_cpu_time (catalog->reader.begins, item);
  return time >= 0 ? sl_sql_catalog_get_time (catalog, time) : SL_NO_DATUM;
}

static SlDatum
get_item (SlItem item)
{
  return item != SL_NO_ITEM ? sl_datum_of_integer (item) : SL_NO_DATUM;
}

static SlDatum
get_category (const SlSqlCatalog *catalog, SlItem item)
{
  const char *category = sl_trace_get_category (catalog->trace, &catalog->spans[item]);

  return sl_datum_of_text (*category != '\0' ? category : NULL);
}

static SlDatum
get_slice (SlSqlCatalog *catalog, guint32 item, guint column)
{
  SlTrace *trace = catalog->trace;
  const SlSpan *span = &catalog->spans[item];

  switch (column)
    {
    case SLICE_NAME:
      return sl_datum_of_text (sl_trace_get_written_name (trace, span));
    case SLICE_CATEGORY:
      return get_category (catalog, item);
    case SLICE_DEPTH:
      if (catalog->depths == NULL)
        catalog->depths = sl_trace_dup_depths (trace);
      return sl_datum_of_integer (catalog->depths[item]);
    case SLICE_PARENT:
      return get_item (sl_trace_find_parent (trace, item));
    case SLICE_TRACK:
      return sl_datum_of_integer (sl_thread_get_index (sl_trace_get_thread_of (trace, item)));
    case SLICE_ARGUMENTS:
      return get_item (item);
    case SLICE_THREAD_DUR:
      return get_cpu_time (catalog, item);
    case SLICE_SELF_DUR:
      return sl_sql_catalog_get_time (catalog, span->self);
    case SLICE_LANE:
      return sl_datum_of_text (sl_sql_catalog_get_track (catalog, item)->name);
    case SLICE_PROCESS:
      return sl_datum_of_text (sl_sql_catalog_get_track (catalog, item)->process);
    case SLICE_FILE:
      return sl_datum_of_text (
          catalog->files->pdata[sl_parts_find_index (sl_trace_get_parts (trace), span->source)]);
    default:
      return get_common (catalog, item, column);
    }
}

static const SlSqlColumn flow_columns[] = {
  { "id", "INTEGER", SL_SQL_ROW },
  { "slice_out", SL_SQL_ITEM, SL_SQL_FINE },
  { "slice_in", SL_SQL_ITEM, SL_SQL_FINE },
  { 0 },
};

static guint32
count_flows (SlSqlCatalog *catalog)
{
  gsize count;

  sl_trace_get_flows (catalog->trace, &count);
  return (guint32) count;
}

static SlDatum
get_flow (SlSqlCatalog *catalog, guint32 row, guint column)
{
  const SlFlow *flow = &sl_trace_get_flows (catalog->trace, &(gsize){ 0 })[row];
  const guint32 values[] = { row, flow->from, flow->to };

  return sl_datum_of_integer (values[column]);
}

static gboolean
holds_flow (SlSqlCatalog *catalog, guint32 row)
{
  const SlFlow *flow = &sl_trace_get_flows (catalog->trace, &(gsize){ 0 })[row];

  return holds_slice (catalog, flow->from) && holds_slice (catalog, flow->to);
}

/* The items in the scope, on the lanes that have @role. */
static const GArray *
list_states (SlSqlCatalog *catalog, const SlLaneRole *role)
{
  const GPtrArray *threads = sl_trace_get_threads (catalog->trace);
  GArray *items = g_hash_table_lookup (catalog->lists, role);

  if (items != NULL)
    return items;
  items = g_array_new (FALSE, FALSE, sizeof (SlItem));
  g_hash_table_insert (catalog->lists, (gpointer) role, items);
  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      SlItem last =
          sl_lane_get_role (threads->pdata[i]) == role ? rows->first + rows->n_intervals : 0;

      for (SlItem item = rows->first; item < last; item++)
        if (sl_item_set_has (catalog->items, item))
          g_array_append_val (items, item);
    }
  return items;
}

static SlItem
get_state (SlSqlCatalog *catalog, const SlLaneRole *role, guint32 row)
{
  return g_array_index (list_states (catalog, role), SlItem, row);
}

static SlDatum
get_cpu (SlThread *lane)
{
  return lane != NULL ? sl_datum_parse (sl_thread_get_id (lane)) : SL_NO_DATUM;
}

/* The two tables of scheduling go on with these. */
enum
{
  UTID = N_COMMON,
  CPU,
  STATE,
  WAKER_UTID,
};

static const SlSqlColumn sched_columns[] = {
  COMMON_COLUMNS (SL_SQL_FINE),
  { "utid", "INTEGER", SL_SQL_COARSE },
  { "cpu", "INTEGER", SL_SQL_COARSE },
  { 0 },
};

static guint32
count_sched (SlSqlCatalog *catalog)
{
  return list_states (catalog, &sl_role_cpu)->len;
}

static SlDatum
get_sched (SlSqlCatalog *catalog, guint32 row, guint column)
{
  SlItem item = get_state (catalog, &sl_role_cpu, row);

  if (column == UTID)
    return sl_sql_catalog_get_utid (catalog, sl_trace_get_actor (catalog->trace, item));
  return column == CPU ? get_cpu (sl_trace_get_thread_of (catalog->trace, item))
                       : get_common (catalog, item, column);
}

static const SlSqlColumn thread_state_columns[] = {
  COMMON_COLUMNS (SL_SQL_FINE),
  { "utid", "INTEGER", SL_SQL_COARSE },
  { "cpu", "INTEGER", SL_SQL_SCANNED },
  { "state", "TEXT", SL_SQL_SCANNED },
  { "waker_utid", "INTEGER", SL_SQL_COARSE },
  { 0 },
};

static guint32
count_thread_states (SlSqlCatalog *catalog)
{
  return list_states (catalog, &sl_role_thread_states)->len;
}

static SlDatum
get_thread_state (SlSqlCatalog *catalog, guint32 row, guint column)
{
  static const char *const names[SL_N_THREAD_STATES] = { "Running", "R", "D", "other", "S" };
  SlTrace *trace = catalog->trace;
  SlItem item = get_state (catalog, &sl_role_thread_states, row);
  SlThreadState state = sl_trace_get_state (trace, item);
  gboolean is_preempted = state == SL_STATE_RUNNABLE && sl_trace_was_preempted (trace, item);

  switch (column)
    {
    case UTID:
      return sl_sql_number_or_null (sl_sql_catalog_get_track (catalog, item)->utid);
    case CPU:
      return get_cpu (sl_trace_get_cpu_of (trace, item));
    case STATE:
      return sl_datum_of_text (is_preempted ? "R+" : names[state]);
    case WAKER_UTID:
      return sl_sql_catalog_get_utid (catalog, state == SL_STATE_RUNNABLE && !is_preempted
                                                   ? sl_trace_get_actor (trace, item)
                                                   : NULL);
    default:
      return get_common (catalog, item, column);
    }
}

static const SlSqlColumn call_columns[] = {
  COMMON_COLUMNS (SL_SQL_FINE),
  { "upid", "INTEGER", SL_SQL_COARSE },
  { 0 },
};

static guint32
count_calls (SlSqlCatalog *catalog)
{
  return list_states (catalog, &sl_role_kernel_calls)->len;
}

static SlDatum
get_call (SlSqlCatalog *catalog, guint32 row, guint column)
{
  SlItem item = get_state (catalog, &sl_role_kernel_calls, row);

  return column < N_COMMON ? get_common (catalog, item, column)
                           : sl_sql_number_or_null (sl_sql_catalog_get_track (catalog, item)->upid);
}

const SlSqlTable sl_sql_span_tables[] = {
  { "slice", slice_columns, count_slices, get_slice, .holds = holds_slice },
  { "flow", flow_columns, count_flows, get_flow, .holds = holds_flow },
  { "sched", sched_columns, count_sched, .get = get_sched },
  { "thread_state", thread_state_columns, count_thread_states, .get = get_thread_state },
  { "kernel_call", call_columns, count_calls, .get = get_call },
  { 0 },
};
