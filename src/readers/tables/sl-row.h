#pragma once

#include "base/sl-json.h"

typedef struct
{
  SlSlice text; /* trimmed and unquoted */
  SlSlice raw;  /* trimmed only */
} SlCell;

/* One row of a table, in valid UTF-8. Its slices do not end with a NUL. */
typedef struct
{
  guint64 line;
  guint64 offset; /* in its input */
  SlSlice raw;
  SlCell *cells;
  guint n_cells;
  guint width; /* without the empty cells at its end */
} SlRow;

#define SL_NO_COLUMN G_MAXUINT

/* Free it with g_free(). */
SlRow *sl_row_copy (const SlRow *row);

/* Empty if the row has no such column. */
static inline SlSlice
sl_row_get (const SlRow *row, guint column)
{
  return column < row->n_cells ? row->cells[column].text : (SlSlice){ "", 0 };
}

static inline gboolean
sl_row_has (const SlRow *row, guint column)
{
  return sl_row_get (row, column).length > 0;
}

char *sl_row_dup (const SlRow *row, guint column);
guint sl_row_count_filled (const SlRow *row);
guint sl_row_count_numbers (const SlRow *row);
guint sl_row_count_times (const SlRow *row); /* numbers, dates, clock times and lengths */
gboolean sl_row_has_space_before (const SlRow *row, guint column);

/* Whether it has two numbers and more, as a title hardly does. */
gboolean sl_row_looks_like_data (const SlRow *row);

/* A column's name without what people vary: case, spaces, underscores and hyphens. */
char *sl_column_name_fold (SlSlice name);

/* The first column called @name, exactly or else when folded. SL_NO_COLUMN if there is none. */
guint sl_row_find (const SlRow *header, const char *name);
