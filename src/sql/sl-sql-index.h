#pragma once

#include "sql/sl-sql-table.h"

/* The rows of a table in the order of one column, which holds integers or else texts. */
typedef struct
{
  guint32 n_rows;
  guint32 *rows;
  gint64 *keys;     /* in the same order; nothing is the least */
  GPtrArray *texts; /* the distinct ones in SQLite's order; a text's key is its place here */
} SlSqlIndex;

/* NULL past the memory limit. */
SlSqlIndex *sl_sql_index_new (SlSqlCatalog *catalog, const SlSqlTable *table, guint column);
void sl_sql_index_free (SlSqlIndex *index);

/* FALSE if no row has @text. */
gboolean sl_sql_index_find_text (const SlSqlIndex *index, const char *text, gint64 *key);

/* The number of rows whose keys are below @key. */
guint32 sl_sql_index_count_below (const SlSqlIndex *index, gint64 key);
