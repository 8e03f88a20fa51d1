#include <glib/gi18n.h>

#include "readers/snapdragon/sl-readings.h"

/* Snapdragon Profiler's counters on their own. sl-merge.h puts them into a trace. */

static guint
has_column (const SlRow *header, const char *name)
{
  return sl_row_find (header, name) != SL_NO_COLUMN;
}

/* Where the user chose the format, one column may be missing, so that the error can name it. */
static gboolean
starts_table (const SlTableHead *head)
{
  const SlRow *header = sl_table_head_get (head, 0);
  guint count = has_column (header, "Process") + has_column (header, "Metric") +
                has_column (header, "TimestampRaw") + has_column (header, "Value");

  return count >= (head->options->format == &sl_format_snapdragon ? 3 : 4);
}

static void
convert (SlConversion *conversion)
{
  SlReadings *readings = sl_readings_read (conversion);

  conversion->layout = (SlReaderData){ readings, (GDestroyNotify) sl_readings_unref };
  if (conversion->error == NULL)
    sl_readings_emit (readings, 0, conversion->emitter, &conversion->error);
}

const SlFormat sl_format_snapdragon = {
  .id = "snapdragon",
  .title = N_ ("Snapdragon Counters"),
  .description = N_ ("A table with the columns Process, Metric, TimestampRaw and Value."),
  .unit = SL_UNIT_US,
  .starts_table = starts_table,
  .convert = convert,
  .visit_arguments = sl_readings_visit_arguments,
};
