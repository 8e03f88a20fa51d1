#include "readers/databases/sl-database.h"

#include <glib/gi18n.h>
#include <sqlite3.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"

#define MAGIC "SQLite format 3"
#define MAX_VALUE_SIZE (16 << 20)
#define SLACK 20 /* SQLite may read so far past the end of a damaged file */

/* Real files take less than one step for each byte. */
#define STEPS_PER_BYTE 50
#define STEPS_PER_CHECK 1000

/* Two bytes of the header say whether the file has a write-ahead log, which one in memory cannot.
 */
#define JOURNAL_MODE_OFFSET 18
#define PLAIN_JOURNAL 1

struct _SlDatabase
{
  const char *name;
  SlJob *job;
  GString *bytes;
  sqlite3 *connection;
  guint64 memory_limit;
  gint64 n_steps_left;
  GError *error;
};

struct _SlRowCursor
{
  sqlite3_stmt *statement;
  GHashTable *columns; /* one more than the index, by name */
};

gboolean
sl_database_matches (SlSlice head)
{
  return head.length >= sizeof MAGIC && memcmp (head.data, MAGIC, sizeof MAGIC) == 0;
}

static void
fail (SlDatabase *self, const char *table, const char *reason)
{
  g_autofree char *valid = g_utf8_make_valid (reason, -1);

  if (self->error != NULL || !sl_job_check (self->job, &self->error))
    return;
  if (self->n_steps_left < 0)
    g_set_error (&self->error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("reading “%s” takes far more work than the database’s size explains"), table);
  else
    g_set_error (&self->error, SL_ERROR, SL_ERROR_INVALID,
                 /* Translators: a table's name, and SQLite's reason. */
                 _ ("the database is damaged or cut off, or of an unknown version, in “%s”: %s"),
                 table, valid);
  g_prefix_error (&self->error, "%s: ", self->name);
}

static int
should_stop (void *data)
{
  SlDatabase *self = data;

  self->n_steps_left -= STEPS_PER_CHECK;
  return self->n_steps_left < 0 || sl_job_is_cancelled (self->job);
}

static int
connect_to_bytes (SlDatabase *self)
{
  int status = sqlite3_open_v2 (":memory:", &self->connection,
                                SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);

  if (status != SQLITE_OK)
    return status;
  g_string_append_len (self->bytes, (const char[SLACK]){ 0 }, SLACK);
  g_string_truncate (self->bytes, self->bytes->len - SLACK);
  if (self->bytes->len > JOURNAL_MODE_OFFSET + 1)
    memset (self->bytes->str + JOURNAL_MODE_OFFSET, PLAIN_JOURNAL, 2);
  self->n_steps_left = (gint64) (self->bytes->len + STEPS_PER_CHECK) * STEPS_PER_BYTE;
  sqlite3_hard_heap_limit64 ((sqlite3_int64) MIN (self->memory_limit, G_MAXINT64));
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);

  /* A view has nothing to misuse without these. SQLite 3.40 would refuse rocpd's JSON functions in
   * a schema that is marked as untrusted. */
  sqlite3_drop_modules (self->connection, NULL);
  sqlite3_limit (self->connection, SQLITE_LIMIT_LENGTH, MAX_VALUE_SIZE);
  sqlite3_progress_handler (self->connection, STEPS_PER_CHECK, should_stop, self);
  status = sqlite3_deserialize (self->connection, "main", (guint8 *) self->bytes->str,
                                (sqlite3_int64) self->bytes->len, (sqlite3_int64) self->bytes->len,
                                SQLITE_DESERIALIZE_READONLY);
  if (status != SQLITE_OK)
    return status;
  return sqlite3_exec (self->connection,
                       "PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY; "
                       "SELECT count(*) FROM sqlite_schema",
                       NULL, NULL, NULL);
}

SlDatabase *
sl_database_open (const SlReading *reading, GError **error)
{
  g_autoptr (SlDatabase) self = g_new (SlDatabase, 1);

  *self = (SlDatabase){ reading->part->document->name, reading->job, g_string_new (NULL),
                        .memory_limit = sl_memory_get_limit () };
  sl_input_keep (reading->input, reading->kept_text);
  if (!sl_input_read_all (reading->input, self->bytes, self->memory_limit, reading->job, error))
    return NULL;
  if (connect_to_bytes (self) != SQLITE_OK)
    fail (self, "sqlite_schema", sqlite3_errmsg (self->connection));
  return sl_database_check (self, error) ? g_steal_pointer (&self) : NULL;
}

void
sl_database_free (SlDatabase *self)
{
  sqlite3_close (self->connection);
  g_string_free (self->bytes, TRUE);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
sl_database_check (SlDatabase *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
sl_database_hold (SlDatabase *self, guint64 memory)
{
  if (self->error == NULL)
    sl_memory_check (self->bytes->len + memory, self->memory_limit, self->name, &self->error);
}

/* @format has SQLite's %Q or %w for @value. */
static sqlite3_stmt *
prepare (SlDatabase *self, const char *table, const char *format, const char *value)
{
  char *sql = sqlite3_mprintf (format, value);
  sqlite3_stmt *statement = NULL;

  if (self->error == NULL &&
      sqlite3_prepare_v2 (self->connection, sql, -1, &statement, NULL) != SQLITE_OK)
    fail (self, table, sqlite3_errmsg (self->connection));
  sqlite3_free (sql);
  return statement;
}

static gboolean
step (SlDatabase *self, const char *table, sqlite3_stmt *statement)
{
  int status = self->error == NULL ? sqlite3_step (statement) : SQLITE_DONE;

  if (status != SQLITE_ROW && status != SQLITE_DONE)
    fail (self, table, sqlite3_errmsg (self->connection));
  return status == SQLITE_ROW;
}

static gint64
ask_number (SlDatabase *self, const char *table, const char *format)
{
  sqlite3_stmt *statement = prepare (self, table, format, table);
  gint64 number = step (self, table, statement) ? sqlite3_column_int64 (statement, 0) : 0;

  sqlite3_finalize (statement);
  return number;
}

gboolean
sl_database_has (SlDatabase *self, const char *table)
{
  return ask_number (self, table,
                     "SELECT 1 FROM sqlite_schema WHERE name = %Q AND type IN ('table', 'view')") !=
         0;
}

guint64
sl_database_count_rows (SlDatabase *self, const char *table)
{
  return (guint64) ask_number (self, table, "SELECT count(*) FROM \"%w\"");
}

GStrv
sl_database_list_tables (SlDatabase *self, const char *column)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  sqlite3_stmt *statement =
      prepare (self, "sqlite_schema", "SELECT name FROM sqlite_schema WHERE type = %Q", "table");

  while (step (self, "sqlite_schema", statement))
    {
      const char *name = (const char *) sqlite3_column_text (statement, 0);

      if (name != NULL && g_utf8_validate (name, -1, NULL) &&
          sqlite3_table_column_metadata (self->connection, "main", name, column, NULL, NULL, NULL,
                                         NULL, NULL) == SQLITE_OK)
        g_strv_builder_add (names, name);
    }
  sqlite3_finalize (statement);
  return g_strv_builder_end (names);
}

void
sl_database_visit (SlDatabase *self,
                   const char *table,
                   const char *const *needs,
                   SlRowCursorFunc visit,
                   gpointer data)
{
  g_autoptr (GHashTable) columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SlRowCursor row = { NULL, columns };

  if (!sl_database_has (self, table) ||
      (row.statement = prepare (self, table, "SELECT * FROM \"%w\"", table)) == NULL)
    return;
  for (int i = 0; i < sqlite3_column_count (row.statement); i++)
    if (sqlite3_column_name (row.statement, i) != NULL)
      g_hash_table_insert (columns, g_strdup (sqlite3_column_name (row.statement, i)),
                           GINT_TO_POINTER (i + 1));
  for (; *needs != NULL; needs++)
    if (!g_hash_table_contains (columns, *needs))
      {
        g_autofree char *reason = g_strdup_printf (_ ("it has no column “%s”"), *needs);

        fail (self, table, reason);
      }
  while (step (self, table, row.statement))
    visit (&row, data);
  sqlite3_finalize (row.statement);
}

static int
find_column (SlRowCursor *self, const char *column)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->columns, column)) - 1;
}

gboolean
sl_row_cursor_read (SlRowCursor *self, const char *column, gint64 *value)
{
  int index = find_column (self, column);
  gboolean has_number =
      index >= 0 && sqlite3_column_type (self->statement, index) == SQLITE_INTEGER;

  *value = has_number ? sqlite3_column_int64 (self->statement, index) : 0;
  return has_number;
}

gint64
sl_row_cursor_get (SlRowCursor *self, const char *column)
{
  gint64 value;

  sl_row_cursor_read (self, column, &value);
  return value;
}

char *
sl_row_cursor_dup_text (SlRowCursor *self, const char *column)
{
  int index = find_column (self, column);
  const char *text =
      index >= 0 ? (const char *) sqlite3_column_text (self->statement, index) : NULL;

  return g_utf8_make_valid (text != NULL ? text : "", -1);
}
