#pragma once

#include <glib.h>

/* A table for the terminal: figures aligned right, then one name that is shortened to fit. */
typedef struct _SlTextTable SlTextTable;

/* @titles is NULL-terminated, and the last is the name column's. */
SlTextTable *sl_text_table_new (const char *const *titles);
void sl_text_table_free (SlTextTable *table);

/* Takes the next cell, row by row. */
void sl_text_table_take (SlTextTable *table, char *cell);
void sl_text_table_write (SlTextTable *table, guint width, GString *out);

/* The table under a heading and some @advice, which may be NULL. Without rows, nothing. */
void sl_text_table_write_section (SlTextTable *table,
                                  const char *title,
                                  const char *advice,
                                  guint width,
                                  GString *out);

/* Appends a line of a summary: an indented label and its value, which this frees. */
void sl_text_append_fact (GString *out, const char *label, char *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlTextTable, sl_text_table_free)
