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

enum
{
  SCOPE, /* says "Process" or "System" */
  PID,
  EXTRA,
};

/* Text with a comma is quoted for that, and once more as all of that column is. The quotes cancel
 * out, so the reader has split it at its commas. */
static void
join_extra_data (SlRow *row, guint column, GString *extra)
{
  SlSlice last = row->cells[row->width - 1].raw;
  const char *start = row->cells[column].raw.data;
  const char *end = last.data + last.length;

  if (end - start < 4 || memcmp (start, "\"\"", 2) != 0 || memcmp (end - 2, "\"\"", 2) != 0)
    return;
  g_string_truncate (extra, 0);
  for (const char *p = start + 2; p < end - 2; p += 1 + (p[0] == '"' && p[1] == '"'))
    g_string_append_c (extra, *p);
  row->cells[column].text = (SlSlice){ extra->str, extra->len };
  row->n_cells = row->width = column + 1;
}

static void
repair (SlRow *row, const SlTableQuirks *quirks, GString *buffer)
{
  const guint *columns = quirks->columns;

  if (columns[EXTRA] < row->width - 1)
    join_extra_data (row, columns[EXTRA], buffer);
  if (columns[PID] < row->n_cells && !sl_row_has (row, columns[PID]))
    row->cells[columns[PID]].text = sl_row_get (row, columns[SCOPE]);
}

static void
convert (SlConversion *conversion)
{
  const SlRow *header = sl_table_head_get (conversion->head, 0);
  guint extra = sl_row_find (header, "Extra Data");
  SlTableQuirks quirks = {
    .context_column = sl_row_find (header, "Context ID"),
    .repair = repair,
    .columns = { [SCOPE] = sl_row_find (header, "Process"),
                 [PID] = sl_row_find (header, "Process ID"),
                 [EXTRA] = extra == header->width - 1 ? extra : SL_NO_COLUMN },
  };

  sl_mapped_table_convert_with (conversion, &quirks);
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
  .visit_arguments = sl_mapped_table_visit_arguments,
};
