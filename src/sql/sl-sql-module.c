#include "sql/sl-sql-index.h"

/* Makes an SlSqlTable a virtual table. A plan narrows the rows by one column, or orders them by it.
 * It may give too many, since SQLite tests every condition again. */

#define MAX_COLUMNS 24

/* Guesses at how many rows a look-up gives. */
#define FINE_ROWS 4
#define COARSE_SHARE 20
#define RANGE_SHARE 8 /* for each bound */

/* A plan's number is its column plus one, or 0 for a scan, with these flags. */
enum
{
  COLUMN_MASK = 0xff,
  EQUAL = 1 << 8,
  LOWER = 1 << 9,
  UPPER = 1 << 10,
  BACKWARDS = 1 << 11,
};

typedef struct
{
  sqlite3_vtab base;
  SlSqlCatalog *catalog;
  const SlSqlTable *table;
  SlSqlIndex *indexes[MAX_COLUMNS];
} Table;

typedef struct
{
  sqlite3_vtab_cursor base;
  Table *table;
  const SlSqlIndex *index; /* NULL for the rows' own order */
  guint32 first;           /* the places that are still to come */
  guint32 last;
  gboolean is_backwards;
  guint32 row;
  gboolean has_ended;
} Cursor;

static int
connect_table (sqlite3 *connection,
               void *model,
               int n_arguments,
               const char *const *arguments,
               sqlite3_vtab **table,
               char **message)
{
  const SlSqlColumn *columns = ((const Table *) model)->table->columns;
  g_autoptr (GString) declaration = g_string_new ("CREATE TABLE x (");
  int status;

  for (const SlSqlColumn *column = columns; column->name != NULL; column++)
    g_string_append_printf (declaration, "%s %s%s", column->name, column->type,
                            column[1].name != NULL ? ", " : ")");
  if ((status = sqlite3_declare_vtab (connection, declaration->str)) == SQLITE_OK)
    *table = g_memdup2 (model, sizeof (Table));
  return status;
}

static int
disconnect_table (sqlite3_vtab *table)
{
  for (guint i = 0; i < MAX_COLUMNS; i++)
    g_clear_pointer (&((Table *) table)->indexes[i], sl_sql_index_free);
  g_free (table);
  return SQLITE_OK;
}

static gboolean
is_text (const SlSqlColumn *column)
{
  return g_str_equal (column->type, "TEXT");
}

typedef struct
{
  int number;
  int constraints[2]; /* that give its values, or -1 */
  double n_rows;
} Plan;

static Plan
plan_for_column (const Table *self, sqlite3_index_info *info, int column, double n_rows)
{
  const SlSqlColumn *kind = &self->table->columns[column];
  Plan plan = { column + 1, { -1, -1 }, n_rows };

  for (int i = 0; kind->access != SL_SQL_SCANNED && i < info->nConstraint; i++)
    {
      int op = info->aConstraint[i].op;
      gboolean is_upper = op == SQLITE_INDEX_CONSTRAINT_LT || op == SQLITE_INDEX_CONSTRAINT_LE;
      gboolean is_lower = op == SQLITE_INDEX_CONSTRAINT_GT || op == SQLITE_INDEX_CONSTRAINT_GE;

      if (!info->aConstraint[i].usable || info->aConstraint[i].iColumn != column ||
          g_ascii_strcasecmp (sqlite3_vtab_collation (info, i), "BINARY") != 0)
        continue;
      if (op == SQLITE_INDEX_CONSTRAINT_EQ)
        return (Plan){ (column + 1) | EQUAL,
                       { i, -1 },
                       kind->access == SL_SQL_COARSE
                           ? n_rows / COARSE_SHARE + FINE_ROWS
                           : 1 + (kind->access == SL_SQL_FINE) * FINE_ROWS };
      if ((is_lower || is_upper) && !is_text (kind) && plan.constraints[is_upper] < 0)
        {
          plan.number |= is_upper ? UPPER : LOWER;
          plan.constraints[is_upper] = i;
          plan.n_rows /= RANGE_SHARE;
        }
    }
  return plan;
}

static int
choose_plan (sqlite3_vtab *table, sqlite3_index_info *info)
{
  const Table *self = (Table *) table;
  const SlSqlColumn *columns = self->table->columns;
  double n_rows = MAX (self->table->count (self->catalog), 2 * COARSE_SHARE);
  int ordered = info->nOrderBy == 1 ? info->aOrderBy[0].iColumn : -1;
  Plan best = { 0, { -1, -1 }, n_rows };
  int n_values = 0;

  for (int column = 0; columns[column].name != NULL; column++)
    {
      Plan plan = plan_for_column (self, info, column, n_rows);

      if (plan.n_rows < best.n_rows)
        best = plan;
    }
  if (ordered >= 0 && columns[ordered].access != SL_SQL_SCANNED &&
      (best.number == 0 || (best.number & COLUMN_MASK) == ordered + 1))
    {
      best.number |= (ordered + 1) | (info->aOrderBy[0].desc ? BACKWARDS : 0);
      info->orderByConsumed = TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (best.constraints); i++)
    if (best.constraints[i] >= 0)
      info->aConstraintUsage[best.constraints[i]].argvIndex = ++n_values;
  info->idxNum = best.number;
  info->estimatedRows = (sqlite3_int64) best.n_rows;
  info->estimatedCost = best.n_rows;
  return SQLITE_OK;
}

static int
open_cursor (sqlite3_vtab *table, sqlite3_vtab_cursor **cursor)
{
  *cursor = g_memdup2 (&(Cursor){ .table = (Table *) table }, sizeof (Cursor));
  return SQLITE_OK;
}

static int
close_cursor (sqlite3_vtab_cursor *cursor)
{
  g_free (cursor);
  return SQLITE_OK;
}

static int
advance (sqlite3_vtab_cursor *cursor)
{
  Cursor *self = (Cursor *) cursor;
  const Table *table = self->table;

  while (!(self->has_ended = self->first >= self->last))
    {
      guint32 place = self->is_backwards ? --self->last : self->first++;

      self->row = self->index != NULL ? self->index->rows[place] : place;
      if (table->table->holds == NULL || table->table->holds (table->catalog, self->row))
        return SQLITE_OK;
      if (place % (1 << 16) == 0 && sl_job_is_cancelled (table->catalog->job))
        return SQLITE_INTERRUPT;
    }
  return SQLITE_OK;
}

/* Narrows @keys to those that may lie on one side of @value. In SQL any text is above any number.
 */
static void
apply_bound (SlRange *keys, sqlite3_value *value, gboolean is_upper)
{
  int type = sqlite3_value_numeric_type (value);
  gint64 bound = sqlite3_value_int64 (value);

  if (type == SQLITE_NULL || (type != SQLITE_INTEGER && type != SQLITE_FLOAT && !is_upper))
    *keys = SL_RANGE_EMPTY;
  else if (is_upper && (type == SQLITE_INTEGER || type == SQLITE_FLOAT))
    keys->end = MIN (keys->end, bound);
  else if (!is_upper)
    keys->start = MAX (keys->start, bound);
}

static SlRange
find_keys (const Cursor *self, const SlSqlColumn *column, int plan, sqlite3_value **values)
{
  SlRange keys = SL_RANGE_ALL;

  if (plan & EQUAL && is_text (column))
    {
      const char *text = (const char *) sqlite3_value_text (*values);

      if (text == NULL || !sl_sql_index_find_text (self->index, text, &keys.start))
        return SL_RANGE_EMPTY;
      return (SlRange){ keys.start, keys.start };
    }
  if (plan & (LOWER | EQUAL))
    apply_bound (&keys, *values, FALSE);
  if (plan & (UPPER | EQUAL))
    apply_bound (&keys, values[(plan & LOWER) != 0], TRUE);
  return keys;
}

static guint32
count_below (const Cursor *self, SlTimeSum key)
{
  const SlSqlTable *table = self->table->table;
  guint32 n_rows = table->count (self->table->catalog);

  if (self->index == NULL || key > G_MAXINT64)
    return (guint32) CLAMP (key - table->first_id, 0, n_rows);
  return sl_sql_index_count_below (self->index, (gint64) key);
}

static int
start (sqlite3_vtab_cursor *cursor,
       int plan,
       const char *name,
       int n_values,
       sqlite3_value **values)
{
  Cursor *self = (Cursor *) cursor;
  Table *table = self->table;
  guint column = (guint) MAX (plan & COLUMN_MASK, 1) - 1;
  const SlSqlColumn *kind = &table->table->columns[column];
  gboolean needs_index = plan != 0 && kind->access != SL_SQL_ROW;
  SlRange keys;

  if (needs_index && table->indexes[column] == NULL &&
      (table->indexes[column] = sl_sql_index_new (table->catalog, table->table, column)) == NULL)
    return SQLITE_NOMEM;
  self->index = needs_index ? table->indexes[column] : NULL;
  self->is_backwards = (plan & BACKWARDS) != 0;
  keys = find_keys (self, kind, plan, values);
  self->first = count_below (self, keys.start);
  self->last = count_below (self, (SlTimeSum) keys.end + 1);
  return advance (cursor);
}

static int
has_ended (sqlite3_vtab_cursor *cursor)
{
  return ((Cursor *) cursor)->has_ended;
}

static int
read_column (sqlite3_vtab_cursor *cursor, sqlite3_context *context, int column)
{
  const Cursor *self = (Cursor *) cursor;
  SlSqlCatalog *catalog = self->table->catalog;

  sl_sql_give (context, self->table->table->get (catalog, self->row, (guint) column),
               SQLITE_STATIC);
  return catalog->error == NULL ? SQLITE_OK : SQLITE_ABORT;
}

static int
read_row_id (sqlite3_vtab_cursor *cursor, sqlite3_int64 *id)
{
  *id = ((Cursor *) cursor)->row;
  return SQLITE_OK;
}

int
sl_sql_add_table (sqlite3 *connection, SlSqlCatalog *catalog, const SlSqlTable *table)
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
  Table model = { .catalog = catalog, .table = table };

  return sqlite3_create_module_v2 (connection, table->name, &module,
                                   g_memdup2 (&model, sizeof model), g_free);
}
