#pragma once

#include "model/sl-reader.h"

/* An SQLite file from a stranger. It is read from memory, and its views get a bounded amount of
 * work. The first error ends all rows, so a reader needs no error handling of its own. */
typedef struct _SlDatabase SlDatabase;

typedef struct _SlRowCursor SlRowCursor;

gboolean sl_database_matches (SlSlice head);
SlDatabase *sl_database_open (const SlReading *reading, GError **error);
void sl_database_free (SlDatabase *database);

/* FALSE after an error. */
gboolean sl_database_check (SlDatabase *database, GError **error);

/* Ends all rows if a reader's own @memory does not fit beside the file. */
void sl_database_hold (SlDatabase *database, guint64 memory);

/* A table or a view. */
gboolean sl_database_has (SlDatabase *database, const char *table);

/* The names of the tables that have @column. */
GStrv sl_database_list_tables (SlDatabase *database, const char *column);
guint64 sl_database_count_rows (SlDatabase *database, const char *table);

/* Calls @visit with each row of @table, if there is one. It is an error if it lacks one of the
 * columns in @needs. */
typedef void (*SlRowCursorFunc) (SlRowCursor *row, gpointer data);

void sl_database_visit (SlDatabase *database,
                        const char *table,
                        const char *const *needs,
                        SlRowCursorFunc visit,
                        gpointer data);

/* FALSE if there is no such column, or it holds no whole number. */
gboolean sl_row_cursor_read (SlRowCursor *row, const char *column, gint64 *value);

/* 0 in that case. */
gint64 sl_row_cursor_get (SlRowCursor *row, const char *column);

/* Valid UTF-8, and empty if there is none. */
char *sl_row_cursor_dup_text (SlRowCursor *row, const char *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlDatabase, sl_database_free)
