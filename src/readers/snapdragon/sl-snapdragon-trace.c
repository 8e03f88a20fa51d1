#include <glib/gi18n.h>

#include "readers/tables/sl-mapped-table.h"

/* Snapdragon Profiler's trace-mode export: a mapped table whose mapping is known. */

static void
propose_columns (const SlRow *header, guint columns[SL_N_ROLES])
{
  static const char *const names[SL_N_ROLES] = {
    [SL_ROLE_PROCESS] = "Process ID", [SL_ROLE_LANE] = "Track",
    [SL_ROLE_NAME] = "Block Name",    [SL_ROLE_START] = "TimestampStart",
    [SL_ROLE_END] = "TimestampEnd",   [SL_ROLE_VALUE] = "Value",
  };

  for (SlRole role = 0; role < SL_N_ROLES; role++)
    columns[role] = names[role] != NULL ? sl_row_find (header, names[role]) : SL_NO_COLUMN;
}

static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *header = sl_table_head_get (head, 0);

  return sl_row_find (header, "TimestampStart") != SL_NO_COLUMN &&
         sl_row_find (header, "TimestampEnd") != SL_NO_COLUMN &&
         sl_row_find (header, "Block Name") != SL_NO_COLUMN &&
         (sl_row_find (header, "Track") != SL_NO_COLUMN ||
          head->options->format == &sl_format_snapdragon_trace);
}

typedef struct
{
  guint scope_column; /* says "Process" or "System" */
  guint pid_column;
  guint extra_column;
  SlRow row;
  GArray *cells;
  GString *extra;
} Repair;

/* Text with a comma is quoted for that, and once more as all of that column is. The quotes cancel
 * out, so the reader has split it at its commas. */
static void
join_extra_data (Repair *self)
{
  SlCell *first = &self->row.cells[self->extra_column];
  SlSlice last = self->row.cells[self->row.width - 1].raw;
  const char *start = first->raw.data;
  const char *end = last.data + last.length;

  if (end - start < 4 || memcmp (start, "\"\"", 2) != 0 || memcmp (end - 2, "\"\"", 2) != 0)
    return;
  g_string_truncate (self->extra, 0);
  for (const char *p = start + 2; p < end - 2; p += 1 + (p[0] == '"' && p[1] == '"'))
    g_string_append_c (self->extra, *p);
  first->text = (SlSlice){ self->extra->str, self->extra->len };
  self->row.n_cells = self->row.width = self->extra_column + 1;
}

static const SlRow *
repair (const SlRow *row, gpointer data)
{
  Repair *self = data;

  g_array_append_vals (g_array_set_size (self->cells, 0), row->cells, row->n_cells);
  self->row = *row;
  self->row.cells = &g_array_index (self->cells, SlCell, 0);
  if (self->extra_column < row->width - 1)
    join_extra_data (self);
  if (self->pid_column < row->n_cells && !sl_row_has (row, self->pid_column))
    self->row.cells[self->pid_column].text = sl_row_get (row, self->scope_column);
  return &self->row;
}

static void
convert (SlConversion *conversion)
{
  const SlRow *header = sl_table_head_get (conversion->head, 0);
  guint extra_column = sl_row_find (header, "Extra Data");
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (SlCell));
  g_autoptr (GString) extra = g_string_new (NULL);
  Repair self = { sl_row_find (header, "Process"), sl_row_find (header, "Process ID"),
                  extra_column == header->width - 1 ? extra_column : SL_NO_COLUMN, .cells = cells,
                  .extra = extra };

  sl_mapped_table_convert_with (
      conversion, &(SlTableQuirks){ sl_row_find (header, "Context ID"), repair, &self });
}

const SlFormat sl_format_snapdragon_trace = {
  .id = "snapdragon-trace",
  .title = N_ ("Snapdragon Trace Capture"),
  .description =
      N_ ("A table with the columns Track, Block Name, TimestampStart and TimestampEnd."),
  .unit = SL_UNIT_US,
  .starts_table = starts_table,
  .propose_columns = propose_columns,
  .convert = convert,
};
