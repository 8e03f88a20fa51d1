#include <glib/gi18n.h>

#include "formats/converters/sl-mapped-table.h"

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
         sl_row_find (header, "Block Name") != SL_NO_COLUMN;
}

const SlFormat sl_format_snapdragon_trace = {
  .id = "snapdragon-trace",
  .title = N_ ("Snapdragon Trace Capture"),
  .description =
      N_ ("A table with the columns Track, Block Name, TimestampStart and TimestampEnd."),
  .unit = SL_UNIT_US,
  .starts_table = starts_table,
  .propose_columns = propose_columns,
  .convert = sl_mapped_table_convert,
};
