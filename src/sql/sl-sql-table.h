#pragma once

#include "sql/sl-sql-catalog.h"

/* A table whose rows are numbered, and read from the trace as SQLite asks for them. */

/* Declared for a column of items, so that a result knows which of its columns lead to one. */
#define SL_SQL_ITEM "SPAN INTEGER"

typedef enum
{
  SL_SQL_SCANNED,
  SL_SQL_ROW,  /* it is the row's number plus the table's first_id */
  SL_SQL_FINE, /* these two get an index on first use. A value has a few rows, or many */
  SL_SQL_COARSE,
} SlSqlAccess;

typedef struct
{
  const char *name;
  const char *type;
  SlSqlAccess access;
} SlSqlColumn;

typedef struct
{
  const char *name;
  const SlSqlColumn *columns; /* up to one without a name */
  guint32 (*count) (SlSqlCatalog *catalog);

  /* A text lasts as long as the catalog. */
  SlDatum (*get) (SlSqlCatalog *catalog, guint32 row, guint column);

  /* Whether the row is in the table at all. NULL if all are. */
  gboolean (*holds) (SlSqlCatalog *catalog, guint32 row);
  guint32 first_id;
} SlSqlTable;

/* Each ends with one that has no name. */
extern const SlSqlTable sl_sql_span_tables[];
extern const SlSqlTable sl_sql_lane_tables[];

/* Each returns SQLite's status. */
int sl_sql_add_table (sqlite3 *connection, SlSqlCatalog *catalog, const SlSqlTable *table);
int sl_sql_add_arguments (sqlite3 *connection, SlSqlCatalog *catalog);
