#include "filter/sl-argument-path.h"
#include "readers/perfetto/sl-perfetto.h"
#include "sql/sl-sql-table.h"

/* extract_arg() and the table of arguments. The id of a set of arguments is its item. */

#define ANNOTATION_PREFIX "debug."

/* A query that asks for more paths than this reads each event on its own. */
#define MAX_COLUMNS 16

/* In rows of other tables. Reading one event alone unpacks a whole block of text. */
#define COST_OF_SWEPT_EVENT 20
#define COST_OF_SINGLE_EVENT 2000
#define ARGUMENTS_PER_EVENT 5

static const char *
get_path (const char *key)
{
  return g_str_has_prefix (key, SL_ARGUMENT_PREFIX) || g_str_has_prefix (key, ANNOTATION_PREFIX)
             ? strchr (key, '.') + 1
             : key;
}

/* NULL with the catalog's error, or if there are too many. */
static const SlColumn *
find_column (SlSqlCatalog *catalog, const char *path)
{
  SlColumn *column = g_hash_table_lookup (catalog->columns, path);
  g_autofree char *key = NULL;

  if (column != NULL || *path == '\0' || catalog->error != NULL ||
      g_hash_table_size (catalog->columns) == MAX_COLUMNS)
    return column;
  key = g_strconcat (SL_ARGUMENT_PREFIX, path, NULL);
  if ((column = sl_trace_dup_column (catalog->trace, key, catalog->job, &catalog->error)) == NULL)
    return NULL;
  g_hash_table_insert (catalog->columns, g_strdup (path), column);
  return sl_sql_catalog_spend (catalog, sl_column_measure (column, catalog->trace)) ? column : NULL;
}

static gboolean
read_item (const SlSqlCatalog *catalog, sqlite3_value *value, SlItem *item)
{
  gint64 number = sqlite3_value_type (value) != SQLITE_NULL ? sqlite3_value_int64 (value) : -1;

  *item = (SlItem) number;
  return number >= 0 && number < sl_trace_get_first_state (catalog->trace);
}

static void
extract_arg (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  SlSqlCatalog *catalog = sqlite3_user_data (context);
  const char *key = (const char *) sqlite3_value_text (values[1]);
  g_autoptr (GString) text = NULL;
  const SlColumn *column;
  SlDatumKind kind;
  SlItem item;

  if (key == NULL || !read_item (catalog, values[0], &item))
    return;
  if ((column = find_column (catalog, get_path (key))) != NULL)
    sl_sql_give (context, sl_column_get (column, item), SQLITE_STATIC);
  else if (catalog->error != NULL)
    sqlite3_result_error_code (context, SQLITE_ABORT);
  else
    {
      kind = sl_argument_find (&catalog->reader, item, get_path (key), text = g_string_new (NULL));
      sl_sql_give (context, sl_argument_get_datum (kind, text->str), SQLITE_TRANSIENT);
    }
}

enum
{
  SET_ID,
  KEY,
  INT_VALUE,
  REAL_VALUE,
  STRING_VALUE,
  FLAT_KEY,
  DISPLAY_VALUE,
};

enum
{
  BY_SET = 1 << 0,
  BY_KEY = 1 << 1,
};

typedef struct
{
  sqlite3_vtab base;
  SlSqlCatalog *catalog;
  guint64 *file_order;
} Table;

typedef struct
{
  const char *key;
  SlDatum value;
} Row;

typedef struct
{
  sqlite3_vtab_cursor base;
  SlSqlCatalog *catalog;
  const guint64 *order;   /* NULL for that of the items */
  const SlColumn *column; /* of the one key that is wanted, or NULL */
  char *key;
  SlItem next; /* places in that order */
  SlItem last;
  SlItem item;
  GArray *rows; /* Row, of that item */
  guint row;
  GStringChunk *texts;
  GString *json;
  GString *path;
  GString *value;
} Cursor;

static int
connect_table (sqlite3 *connection,
               void *catalog,
               int n_arguments,
               const char *const *arguments,
               sqlite3_vtab **table,
               char **message)
{
  int status = sqlite3_declare_vtab (
      connection, "CREATE TABLE x (arg_set_id " SL_SQL_ITEM ", key TEXT, int_value INTEGER, "
                  "real_value REAL, string_value TEXT, flat_key TEXT, display_value TEXT)");

  if (status == SQLITE_OK)
    *table = g_memdup2 (&(Table){ .catalog = catalog }, sizeof (Table));
  return status;
}

static int
disconnect_table (sqlite3_vtab *table)
{
  g_free (((Table *) table)->file_order);
  g_free (table);
  return SQLITE_OK;
}

static int
choose_plan (sqlite3_vtab *table, sqlite3_index_info *info)
{
  double n_items = sl_trace_get_first_state (((Table *) table)->catalog->trace) + 1.0;
  int n_values = 0;

  for (int column = SET_ID; column <= KEY; column++)
    for (int i = 0; i < info->nConstraint && !(info->idxNum & 1 << column); i++)
      if (info->aConstraint[i].usable && info->aConstraint[i].iColumn == column &&
          info->aConstraint[i].op == SQLITE_INDEX_CONSTRAINT_EQ &&
          g_ascii_strcasecmp (sqlite3_vtab_collation (info, i), "BINARY") == 0)
        {
          info->idxNum |= 1 << column;
          info->aConstraintUsage[i].argvIndex = ++n_values;
        }
  if (info->idxNum & BY_SET)
    n_items = 1;
  info->estimatedRows = (sqlite3_int64) n_items * (info->idxNum & BY_KEY ? 1 : ARGUMENTS_PER_EVENT);
  if (info->idxNum & BY_KEY)
    info->estimatedCost = n_items;
  else
    info->estimatedCost =
        info->idxNum & BY_SET ? COST_OF_SINGLE_EVENT : n_items * COST_OF_SWEPT_EVENT;
  return SQLITE_OK;
}

static int
open_cursor (sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
  Cursor self = { .catalog = ((Table *) table)->catalog,
                  .rows = g_array_new (FALSE, FALSE, sizeof (Row)),
                  .texts = g_string_chunk_new (4096),
                  .json = g_string_new (NULL),
                  .path = g_string_new (NULL),
                  .value = g_string_new (NULL) };

  *cursor = g_memdup2 (&self, sizeof self);
  return SQLITE_OK;
}

static int
close_cursor (sqlite3_vtab_cursor *cursor)
{
  Cursor *self = (Cursor *) cursor;

  g_free (self->key);
  g_array_unref (self->rows);
  g_string_chunk_free (self->texts);
  g_string_free (self->json, TRUE);
  g_string_free (self->path, TRUE);
  g_string_free (self->value, TRUE);
  g_free (self);
  return SQLITE_OK;
}

static void
add_row (const char *path, SlSlice value, gpointer data)
{
  Cursor *self = data;
  SlDatumKind kind;

  if (sl_json_is_object (value) || sl_json_is_array (value) ||
      (kind = sl_argument_decode (value, self->value)) == SL_DATUM_NONE)
    return;
  g_array_append_vals (
      self->rows,
      &(Row){ g_string_chunk_insert (self->texts, path),
              sl_argument_get_datum (kind, g_string_chunk_insert (self->texts, self->value->str)) },
      1);
}

static void
read_rows (Cursor *self)
{
  SlSqlCatalog *catalog = self->catalog;
  const char *prefix = sl_part_is_protobuf (sl_parts_find (sl_trace_get_parts (catalog->trace),
                                                           catalog->spans[self->item].source))
                           ? ANNOTATION_PREFIX
                           : SL_ARGUMENT_PREFIX;
  SlDatum value = self->column != NULL ? sl_column_get (self->column, self->item) : SL_NO_DATUM;

  if (self->column == NULL)
    {
      g_string_chunk_clear (self->texts);
      g_string_truncate (g_string_assign (self->path, prefix), strlen (prefix) - 1);
      sl_event_reader_write_args (catalog->reader.begins, self->item,
                                  g_string_truncate (self->json, 0));
      sl_arguments_walk (sl_json_pad_string (self->json), self->path, add_row, self);
    }
  else if (value.kind != SL_DATUM_NONE && g_str_has_prefix (self->key, prefix) &&
           (value.kind != SL_DATUM_JSON || g_ascii_isalpha (*value.text)))
    g_array_append_vals (self->rows, &(Row){ self->key, value }, 1);
}

static int
advance (sqlite3_vtab_cursor *cursor)
{
  Cursor *self = (Cursor *) cursor;

  if (++self->row < self->rows->len)
    return SQLITE_OK;
  g_array_set_size (self->rows, self->row = 0);
  for (; self->rows->len == 0 && self->next < self->last; self->next++)
    {
      if (sl_job_is_cancelled (self->catalog->job))
        return SQLITE_INTERRUPT;
      self->item = self->order != NULL ? (SlItem) self->order[self->next] : self->next;
      if (sl_item_set_has (self->catalog->items, self->item))
        read_rows (self);
    }
  return SQLITE_OK;
}

static int
start (sqlite3_vtab_cursor *cursor,
       int plan,
       const char *name,
       int n_values,
       sqlite3_value **values)
{
  Cursor *self = (Cursor *) cursor;
  Table *table = (Table *) cursor->pVtab;
  SlSqlCatalog *catalog = self->catalog;

  g_free (self->key);
  self->key =
      plan & BY_KEY ? g_strdup ((const char *) sqlite3_value_text (values[n_values - 1])) : NULL;
  self->column = self->key != NULL ? find_column (catalog, get_path (self->key)) : NULL;
  self->order = NULL;
  self->next = 0;
  self->last = sl_trace_get_first_state (catalog->trace);
  if (plan & BY_SET)
    self->last = read_item (catalog, values[0], &self->next) ? self->next + 1 : 0;
  else if (self->column == NULL)
    {
      if (table->file_order == NULL &&
          sl_sql_catalog_spend (catalog, self->last * sizeof (guint64)))
        table->file_order = sl_sweep_dup_order (catalog->trace);
      self->order = table->file_order;
    }
  g_array_set_size (self->rows, 0);
  return catalog->error == NULL ? advance (cursor) : SQLITE_ABORT;
}

static int
has_ended (sqlite3_vtab_cursor *cursor)
{
  return ((Cursor *) cursor)->rows->len == 0;
}

/* Without the indexes of lists. */
static char *
dup_flat_key (const char *key)
{
  GString *flat = g_string_new (NULL);

  for (; *key != '\0'; key++)
    {
      gsize n_digits = *key == '[' ? strspn (key + 1, G_CSET_DIGITS) : 0;

      if (n_digits > 0 && key[n_digits + 1] == ']')
        key += n_digits + 1;
      else
        g_string_append_c (flat, *key);
    }
  return g_string_free (flat, FALSE);
}

static int
read_column (sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column)
{
  static const int columns[] = { [SL_DATUM_INTEGER] = INT_VALUE,
                                 [SL_DATUM_REAL] = REAL_VALUE,
                                 [SL_DATUM_TEXT] = STRING_VALUE,
                                 [SL_DATUM_JSON] = INT_VALUE };
  const Cursor *self = (Cursor *) cursor;
  const Row *row = &g_array_index (self->rows, Row, self->row);

  if (column == SET_ID)
    sqlite3_result_int64 (context, self->item);
  else if (column == FLAT_KEY)
    sqlite3_result_text (context, dup_flat_key (row->key), -1, g_free);
  else if (column == KEY || column == DISPLAY_VALUE)
    sqlite3_result_text (context, column == KEY ? row->key : row->value.text, -1, SQLITE_TRANSIENT);
  else if (column == columns[row->value.kind])
    sl_sql_give (context, row->value, SQLITE_TRANSIENT);
  return SQLITE_OK;
}

/* SQLite tells rows apart by this when it joins the results of an OR, so it must not depend on the
 * plan. */
static int
read_row_id (sqlite3_vtab_cursor *cursor, sqlite3_int64 *id)
{
  const Cursor *self = (Cursor *) cursor;
  const char *key = g_array_index (self->rows, Row, self->row).key;

  *id = (sqlite3_int64) (sl_hash_mix (sl_hash_bytes (key, strlen (key)), self->item) >> 1);
  return SQLITE_OK;
}

int
sl_sql_add_arguments (sqlite3 *connection, SlSqlCatalog *catalog)
{
  static const sqlite3_module module = {
    .xConnect = connect_table,
    .xBestIndex = choose_plan,
    .xDisconnect = disconnect_table,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = start,
    .xNext = advance,
    .xEof = has_ended,
    .xColumn = read_column,
    .xRowid = read_row_id,
  };
  int status = sqlite3_create_module (connection, "args", &module, catalog);

  if (status != SQLITE_OK)
    return status;
  return sqlite3_create_function (connection, "extract_arg", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                  catalog, extract_arg, NULL, NULL);
}
