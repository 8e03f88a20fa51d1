#pragma once

#include <adwaita.h>

/* A table whose owner keeps the data, sorts it, and words each visible cell on request.
 *
 * Signals: "sorted" when the user picks another order; "row-selected" and "row-activated", with the
 * row, when the user does that. */
#define SL_TYPE_TABLE (sl_table_get_type ())
G_DECLARE_FINAL_TYPE (SlTable, sl_table, SL, TABLE, AdwBin)

typedef enum
{
  SL_COLUMN_FIGURE, /* aligned right */
  SL_COLUMN_TEXT,
  SL_COLUMN_MAIN, /* text that takes the spare width */
  SL_COLUMN_PATH, /* the same, shortened in the middle because its end matters */
} SlColumnKind;

typedef struct
{
  const char *title; /* marked with N_() */
  SlColumnKind kind;
  int width;
} SlTableColumn;

/* Returns plain text, which the table makes printable and frees. */
typedef char *(*SlCellFunc) (gpointer owner, GtkListItem *row, guint column);

/* @name is for screen readers. */
SlTable *sl_table_new (const char *name,
                       const SlTableColumn *columns,
                       guint n_columns,
                       SlCellFunc cell,
                       gpointer owner);

/* A cell's tooltip is its text, unless @tip gives another. */
void sl_table_set_tip_func (SlTable *table, SlCellFunc tip);

/* @title is translated. */
void sl_table_add_column (SlTable *table, const char *title, SlColumnKind kind, int width);

/* @model may be NULL. */
void sl_table_set_model (SlTable *table, GListModel *model);
guint sl_table_get_n_rows (SlTable *table);

/* Makes the headers sortable and marks one, or with G_MAXUINT none, without a signal. */
void sl_table_set_sort (SlTable *table, guint column, gboolean descending);
guint sl_table_get_sort (SlTable *table, gboolean *descending);

/* Rows are GTK_INVALID_LIST_POSITION for none. Selecting scrolls there, without a signal. */
guint sl_table_get_selected (SlTable *table);
void sl_table_select (SlTable *table, guint row);
