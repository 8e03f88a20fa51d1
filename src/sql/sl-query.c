#include "sql/sl-query.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "sql/sl-sql-table.h"

#define STEPS_PER_CHECK 1000
#define MAX_VALUE_SIZE (256 << 20)

/* Older names, and the two joins of Perfetto's library that most queries start from. */
static const char views[] =
    "PRAGMA temp_store = MEMORY;"
    "CREATE VIEW slices AS SELECT * FROM slice;"
    "CREATE VIEW counters AS SELECT c.*, t.name FROM counter c JOIN counter_track t ON t.id = "
    "c.track_id;"
    "CREATE VIEW sched_slice AS SELECT * FROM sched;"
    "CREATE VIEW thread_slice AS SELECT s.*, k.name track_name, t.utid, t.tid, t.name thread_name,"
    " t.is_main_thread, t.upid, p.pid, p.name process_name FROM slice s"
    " JOIN thread_track k ON k.id = s.track_id JOIN thread t USING (utid)"
    " LEFT JOIN process p USING (upid);"
    "CREATE VIEW process_slice AS SELECT s.*, k.name track_name, p.upid, p.pid, p.name process_name"
    " FROM slice s JOIN process_track k ON k.id = s.track_id JOIN process p USING (upid);";

typedef struct
{
  SlSqlCatalog catalog;
  sqlite3 *connection;
  sqlite3_stmt *statement;
  const char *sql;
  const char *next; /* where the statement in hand begins */
  gboolean was_refused;
} Query;

static void
query_clear (Query *self)
{
  sqlite3_finalize (self->statement);
  sqlite3_close (self->connection);
  sl_sql_catalog_clear (&self->catalog);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Query, query_clear)

static int
should_stop (void *job)
{
  return sl_job_is_cancelled (job);
}

/* Connecting a virtual table asks to update the schema, and then does not. */
static int
authorize (void *data,
           int action,
           const char *first,
           const char *second,
           const char *base,
           const char *view)
{
  gboolean only_reads =
      action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE ||
      (action == SQLITE_UPDATE && g_str_equal (first, "sqlite_master")) ||
      (action == SQLITE_FUNCTION && g_ascii_strcasecmp (second, "load_extension") != 0 &&
       g_ascii_strcasecmp (second, "fts3_tokenizer") != 0);

  ((Query *) data)->was_refused |= !only_reads;
  return only_reads ? SQLITE_OK : SQLITE_DENY;
}

static int
add_bounds (Query *self)
{
  SlRange range = sl_trace_get_range (self->catalog.trace);
  GString *text = g_string_new ("CREATE VIEW trace_bounds (start_ts, end_ts) AS VALUES (");
  g_autofree char *sql = NULL;

  if (sl_range_is_empty (range))
    range = (SlRange){ 0 };
  sl_datum_write_json (sl_sql_catalog_get_time (&self->catalog, range.start), text);
  sl_datum_write_json (sl_sql_catalog_get_time (&self->catalog, range.end),
                       g_string_append_c (text, ','));
  sql = g_string_free (g_string_append_c (text, ')'), FALSE);
  return sqlite3_exec (self->connection, sql, NULL, NULL, NULL);
}

static int
connect_to_trace (Query *self)
{
  const SlSqlTable *const sets[] = { sl_sql_span_tables, sl_sql_lane_tables };
  int status = sqlite3_open_v2 (":memory:", &self->connection,
                                SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);

  if (status != SQLITE_OK)
    return status;
  sqlite3_hard_heap_limit64 ((sqlite3_int64) MIN (self->catalog.limit, G_MAXINT64));
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_drop_modules (self->connection, (const char *[]){ "json_each", "json_tree", NULL });
  sqlite3_limit (self->connection, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit (self->connection, SQLITE_LIMIT_LENGTH, MAX_VALUE_SIZE);
  sqlite3_progress_handler (self->connection, STEPS_PER_CHECK, should_stop, self->catalog.job);
  status = sl_sql_add_arguments (self->connection, &self->catalog);
  for (gsize i = 0; i < G_N_ELEMENTS (sets); i++)
    for (const SlSqlTable *table = sets[i]; status == SQLITE_OK && table->name != NULL; table++)
      status = sl_sql_add_table (self->connection, &self->catalog, table);
  if (status == SQLITE_OK)
    status = sqlite3_exec (self->connection, views, NULL, NULL, NULL);
  if (status == SQLITE_OK)
    status = add_bounds (self);
  sqlite3_set_authorizer (self->connection, authorize, self);
  return status;
}

/* Skips space, comments and empty statements. Modules of Perfetto's library are skipped too: what a
 * query then misses of one is named. */
static const char *
skip_nothing (const char *sql)
{
  g_autoptr (GRegex) nothing = g_regex_new (
      "(?:[\\s;]++|--[^\\n]*+|/\\*.*?\\*/|include\\s+perfetto\\s+module\\s+[\\w.*]+)*+",
      G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int end = 0;

  if (g_regex_match (nothing, sql, 0, &match))
    g_match_info_fetch_pos (match, 0, NULL, &end);
  return sql + end;
}

static SlPassage
find_word (const Query *self, const char *start)
{
  const char *end = start;

  while (g_ascii_isalnum (*end) || *end == '_' || *end == '.' || (guchar) *end >= 0x80)
    end++;
  end += end == start && *end != '\0';
  return (SlPassage){ (gsize) (start - self->sql), (gsize) (end - self->sql) };
}

/* SQLite gives no place for a missing table, but ends its message with the name. */
static const char *
find_fault (const Query *self, const char *message)
{
  int offset = sqlite3_error_offset (self->connection);
  const char *name = g_strrstr (message, ": ");

  if (offset >= 0 && (gsize) offset <= strlen (self->next))
    return self->next + offset;
  return name != NULL && name[2] != '\0' ? strcasestr (self->next, name + 2) : NULL;
}

static void
refuse_writing (const Query *self, GError **error)
{
  sl_mistake_set (
      error, find_word (self, self->next),
      _ ("A query only reads. Write one SELECT, with WITH in place of a view or table"));
}

/* SQLite may fail on such a statement before it asks whether it is allowed. */
static gboolean
is_meant_to_write (const char *sql)
{
  return g_regex_match_simple ("(alter|create|delete|drop|insert|replace|update)\\b", sql,
                               G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void
explain_failure (Query *self, int status, GError **error)
{
  g_autofree char *message = sl_printable (sqlite3_errmsg (self->connection), -1);
  const char *fault = find_fault (self, message);

  if (!sl_job_check (self->catalog.job, error))
    return;
  if (status == SQLITE_NOMEM)
    sl_sql_catalog_run_out (&self->catalog);
  if (self->catalog.error != NULL)
    g_propagate_error (error, g_steal_pointer (&self->catalog.error));
  else if (self->was_refused || is_meant_to_write (self->next))
    refuse_writing (self, error);
  else if (fault != NULL)
    sl_mistake_set (error, find_word (self, fault), "%s", message);
  else
    g_set_error_literal (error, SL_ERROR, SL_ERROR_INVALID, message);
}

static gboolean
prepare (Query *self, GError **error)
{
  const char *rest = "";
  int status = connect_to_trace (self);

  if (status == SQLITE_OK)
    status = sqlite3_prepare_v2 (self->connection, self->next, -1, &self->statement, &rest);
  if (status != SQLITE_OK)
    explain_failure (self, status, error);
  else if (self->statement == NULL)
    g_set_error_literal (error, SL_ERROR, SL_ERROR_INVALID, _ ("The query is empty"));
  else if (!sqlite3_stmt_readonly (self->statement) || sqlite3_column_count (self->statement) == 0)
    refuse_writing (self, error);
  else if (*skip_nothing (rest) != '\0')
    sl_mistake_set (error, find_word (self, skip_nothing (rest)),
                    _ ("A second statement begins here. Run one at a time"));
  else if (sqlite3_column_count (self->statement) > SL_MAX_COLUMNS)
    g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
                 _ ("A result can have at most %u columns. Name those that you need"),
                 SL_MAX_COLUMNS);
  else
    return TRUE;
  return FALSE;
}

/* A column called id wins, unless it is known to be of a thread or the like. */
static void
add_columns (SlQueryResult *result, sqlite3_stmt *statement)
{
  gboolean has_id = FALSE;

  for (int i = 0; i < sqlite3_column_count (statement); i++)
    {
      const char *name = sqlite3_column_name (statement, i);
      const char *type = sqlite3_column_decltype (statement, i);
      gboolean is_item = g_strcmp0 (type, SL_SQL_ITEM) == 0;
      gboolean is_id =
          name != NULL && g_ascii_strcasecmp (name, "id") == 0 && (is_item || type == NULL);

      sl_query_result_add_column (result, name != NULL ? name : "");
      if (!has_id && (is_id || (is_item && result->item_column == G_MAXUINT)))
        result->item_column = (guint) i;
      has_id |= is_id;
    }
}

static SlDatum
read_cell (sqlite3_stmt *statement, int column)
{
  int type = sqlite3_column_type (statement, column);

  if (type == SQLITE_INTEGER)
    return sl_datum_of_integer (sqlite3_column_int64 (statement, column));
  if (type == SQLITE_FLOAT)
    return (SlDatum){ SL_DATUM_REAL, .real = sqlite3_column_double (statement, column) };
  return sl_datum_of_text ((const char *) sqlite3_column_text (statement, column));
}

SlQueryResult *
sl_query_run (SlTrace *trace, SlScope scope, const char *sql, SlJob *job, GError **error)
{
  g_autoptr (SlQueryResult) result = sl_query_result_new (trace);
  g_auto (Query) self = { .sql = sql, .next = skip_nothing (sql) };
  guint64 booked = 0;
  int status;

  sl_sql_catalog_init (&self.catalog, trace, scope, job);
  if (!prepare (&self, error))
    return NULL;
  add_columns (result, self.statement);
  while ((status = sqlite3_step (self.statement)) == SQLITE_ROW)
    {
      guint64 size;

      for (int i = 0; i < (int) result->columns->len; i++)
        sl_query_result_add_cell (result, read_cell (self.statement, i));
      size = result->cells.len * sizeof (SlDatum) + sl_interner_get_memory (result->texts);
      if (sl_query_result_count_rows (result) == G_MAXINT)
        sl_sql_catalog_run_out (&self.catalog);
      if (!sl_sql_catalog_spend (&self.catalog, size - booked))
        break;
      booked = size;
    }
  if (status == SQLITE_DONE)
    return g_steal_pointer (&result);
  explain_failure (&self, status, error);
  return NULL;
}
