/* SQLite has fuzzers of its own, so this one varies what a sound database holds. A line
 * "#table|column|…" starts a table, and each further one is a row of it. An empty cell is NULL. */

#include <sqlite3.h>

#include "fuzz/sl-fuzz.h"

/* Returns what inserts a row, or NULL. */
static sqlite3_stmt *
create_table (sqlite3 *database, char **names)
{
  sqlite3_str *create = sqlite3_str_new (database);
  sqlite3_str *insert = sqlite3_str_new (database);
  sqlite3_stmt *statement = NULL;

  sqlite3_str_appendf (create, "CREATE TABLE \"%w\"", names[0] + 1);
  sqlite3_str_appendf (insert, "INSERT INTO \"%w\" VALUES", names[0] + 1);
  for (guint i = 1; names[i] != NULL; i++)
    {
      sqlite3_str_appendf (create, "%c\"%w\" NUMERIC", i == 1 ? '(' : ',', names[i]);
      sqlite3_str_appendall (insert, i == 1 ? "(?" : ",?");
    }
  sqlite3_str_appendall (create, ")");
  sqlite3_str_appendall (insert, ")");
  sqlite3_exec (database, sqlite3_str_value (create), NULL, NULL, NULL);
  sqlite3_prepare_v2 (database, sqlite3_str_value (insert), -1, &statement, NULL);
  sqlite3_free (sqlite3_str_finish (create));
  sqlite3_free (sqlite3_str_finish (insert));
  return statement;
}

static void
insert_row (sqlite3_stmt *insert, char **cells)
{
  for (int i = 0; cells[i] != NULL; i++)
    if (*cells[i] != '\0')
      sqlite3_bind_text (insert, i + 1, cells[i], -1, SQLITE_STATIC);
  sqlite3_step (insert);
  sqlite3_reset (insert);
  sqlite3_clear_bindings (insert);
}

static void
fill (sqlite3 *database, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  sqlite3_stmt *insert = NULL;

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, "|", -1);

      if (**line == '#')
        {
          sqlite3_finalize (insert);
          insert = create_table (database, cells);
        }
      else if (insert != NULL && **line != '\0')
        insert_row (insert, cells);
    }
  sqlite3_finalize (insert);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *text = g_strndup (size > 0 ? (const char *) data : "", size);
  sqlite3 *database;
  sqlite3_int64 length;
  guint8 *bytes;

  g_assert_cmpint (sqlite3_open (":memory:", &database), ==, SQLITE_OK);
  sqlite3_exec (database, "PRAGMA page_size = 512", NULL, NULL, NULL);
  fill (database, text);
  bytes = sqlite3_serialize (database, "main", &length, 0);
  sqlite3_close (database);

  /* The length also chooses what is painted, and SQLite ignores what follows its last page. */
  if (bytes != NULL)
    {
      bytes = sqlite3_realloc64 (bytes, (sqlite3_uint64) length + size % 512);
      memset (bytes + length, 0, size % 512);
      sl_fuzz_open (bytes, (gsize) length + size % 512, NULL);
    }
  sqlite3_free (bytes);
  return 0;
}
