#pragma once

#include <sqlite3.h>

#include "filter/sl-column.h"
#include "filter/sl-sweep.h"
#include "model/sl-schedule.h"
#include "model/sl-scope.h"

/* What the tables of one query know of its trace. Threads and processes are numbered from 1, since
 * queries for Perfetto take 0 for the idle task. */

typedef struct
{
  const char *id; /* its tid or pid */
  const char *name;
  guint32 upid; /* a thread's, or 0 */
} SlSqlActor;

typedef struct
{
  SlLane *lane;
  const char *name;
  const char *process;
  guint32 utid; /* each may be 0 */
  guint32 upid;
} SlSqlTrack;

typedef struct
{
  SlTrace *trace;
  const SlSpan *spans;
  SlAxis axis;
  SlScope scope;
  SlJob *job;
  GError *error;  /* the first that a table or function met */
  guint64 memory; /* taken beside SQLite's own */
  guint64 limit;
  SlItemSet *items; /* that the scope has; NULL for all */
  GStringChunk *texts;
  GArray *threads; /* SlSqlActor */
  GArray *processes;
  GArray *tracks;       /* SlSqlTrack: the trace's threads, then its counters */
  guint32 *task_utids;  /* by task */
  GPtrArray *files;     /* by part */
  gsize *first_samples; /* by counter, and one more: its first row in the table of counters */

  /* Made when first needed. */
  SlSweeper reader;
  guint32 *depths;
  gint64 *cpu_times;
  guint n_cpu_times_read;
  GHashTable *lists;   /* from a role to a GArray of the items on its lanes */
  GHashTable *columns; /* from a path to its SlColumn */
} SlSqlCatalog;

void sl_sql_catalog_init (SlSqlCatalog *catalog, SlTrace *trace, SlScope scope, SlJob *job);
void sl_sql_catalog_clear (SlSqlCatalog *catalog);

/* Books @bytes. FALSE, with the catalog's error, past the memory limit. */
gboolean sl_sql_catalog_spend (SlSqlCatalog *catalog, guint64 bytes);
void sl_sql_catalog_run_out (SlSqlCatalog *catalog);

const SlSqlTrack *sl_sql_catalog_get_track (const SlSqlCatalog *catalog, SlItem item);

/* Nothing for NULL. */
SlDatum sl_sql_catalog_get_utid (const SlSqlCatalog *catalog, const SlTask *task);

/* In the trace's unit. */
SlDatum sl_sql_catalog_get_time (const SlSqlCatalog *catalog, SlTimeSum ticks);

/* Nothing for 0. */
static inline SlDatum
sl_sql_number_or_null (guint32 number)
{
  return number != 0 ? sl_datum_of_integer (number) : SL_NO_DATUM;
}

/* True and false become 1 and 0. @keep is SQLITE_STATIC or SQLITE_TRANSIENT. */
void sl_sql_give (sqlite3_context *context, SlDatum datum, sqlite3_destructor_type keep);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlSqlCatalog, sl_sql_catalog_clear)
