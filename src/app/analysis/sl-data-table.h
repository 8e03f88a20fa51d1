#pragma once

#include "app/widgets/sl-table.h"
#include "model/sl-time.h"

/* A sortable table over an array that does not change. */
#define SL_TYPE_DATA_TABLE (sl_data_table_get_type ())
G_DECLARE_FINAL_TYPE (SlDataTable, sl_data_table, SL, DATA_TABLE, AdwBin)

#define SL_NAME_WIDTH 170
#define SL_FIGURE_WIDTH 92
#define SL_WIDE_FIGURE_WIDTH 116

/* A cell's text, which the table frees, and what it is sorted by if it is a figure. */
typedef struct
{
  double key;
  char *text;
} SlValue;

typedef struct
{
  const char *name; /* marked with N_() */
  const SlTableColumn *columns;
  guint n_columns;
  guint sort_column; /* the rows come in its order: descending for figures */

  /* Sorting calls it on a thread, so the table must own whatever it reads. */
  SlValue (*get_value) (gpointer context, gconstpointer row, guint column);

  /* Each may be NULL. */
  void (*select) (gpointer context, gconstpointer row);
  void (*activate) (gpointer context, gconstpointer row);
} SlDataTableType;

/* It keeps a reference to @rows, and frees @context with @free_context, if that is not NULL. */
GtkWidget *sl_data_table_new (const SlDataTableType *type,
                              const GArray *rows,
                              gpointer context,
                              GDestroyNotify free_context);

SlValue sl_value_text (const char *text);
SlValue sl_value_count (guint64 count);
SlValue sl_value_time (SlAxis axis, SlTimeSum time);
SlValue sl_value_share (SlTimeSum part, SlTimeSum whole);
