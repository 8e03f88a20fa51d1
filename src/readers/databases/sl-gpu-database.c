#include "readers/databases/sl-gpu-database.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "readers/databases/sl-gpu-rows.h"
#include "readers/sl-format.h"

static gboolean
read_document (const SlReading *reading, GError **error)
{
  g_autoptr (SlDatabase) database = sl_database_open (reading, error);
  g_autoptr (SlGpuRows) rows = NULL;

  if (database == NULL)
    return FALSE;
  reading->part->placement.time_base = (SlTimeBase){ 0 };
  rows = sl_gpu_rows_new (reading, database);
  if (sl_nsight_read (database, rows, reading->part) || sl_rocpd_read (database, rows) ||
      !sl_database_check (database, NULL))
    return sl_gpu_rows_finish (rows, error);
  g_set_error (error, SL_ERROR, SL_ERROR_INVALID, "%s: %s", reading->part->document->name,
               _ ("this is an SQLite database, but not from Nsight Systems or rocprofv3. Export "
                  "its intervals as CSV, and map the columns with --columns"));
  return FALSE;
}

static const SlReader reader = { read_document, .visit_arguments = sl_gpu_rows_visit_arguments };

gboolean
sl_part_is_gpu_database (const SlPart *part)
{
  return part->document->reader == &reader;
}

static gboolean
open_database (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{

  g_autoptr (SlDocument) document = sl_document_new (sl_input_get_name (input), &reader);

  return sl_loader_add_input (loader, document, input, placement, error) != NULL;
}

const SlFormat sl_format_gpu_database = {
  .id = "sqlite",
  .title = N_ ("GPU Database"),
  .description = N_ ("The SQLite export of Nsight Systems, or rocprofv3’s rocpd."),
  .is_binary = TRUE,
  .matches = sl_database_matches,
  .open = open_database,
};
