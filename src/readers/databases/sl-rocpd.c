#include "base/sl-strings.h"
#include "readers/databases/sl-gpu-rows.h"

/* What rocprofv3 writes. The names of its tables end in a GUID, so its views are read. */

static void
add_work (SlGpuRows *rows, SlRowCursor *row, const char *category, const char *device_column)
{
  g_autofree char *name = sl_row_cursor_dup_text (row, "name");

  sl_gpu_rows_give_number (rows, "queue", row, "queue_id");
  sl_gpu_rows_add (rows, row,
                   &(SlGpuEvent){ name, category, sl_row_cursor_get (row, "pid"),
                                  sl_row_cursor_get (row, "stream_id"),
                                  sl_row_cursor_get (row, device_column),
                                  sl_row_cursor_get (row, "stack_id"), .is_on_device = TRUE });
}

static void
read_kernel (SlRowCursor *row, gpointer rows)
{
  sl_gpu_rows_give_shape (rows, "grid", row, "grid_", "xyz");
  sl_gpu_rows_give_shape (rows, "workgroup", row, "workgroup_", "xyz");
  sl_gpu_rows_give_number (rows, "lds_size", row, "lds_size");
  sl_gpu_rows_give_number (rows, "scratch_size", row, "scratch_size");
  add_work (rows, row, "kernel", "agent_abs_index");
}

/* The host is an agent too, but a copy to it is its source's work. */
static void
read_copy (SlRowCursor *row, gpointer rows)
{
  g_autofree char *target = sl_row_cursor_dup_text (row, "dst_agent_type");

  sl_gpu_rows_give_number (rows, "bytes", row, "size");
  add_work (rows, row, "gpu_memcpy",
            g_str_equal (target, "CPU") ? "src_agent_abs_index" : "dst_agent_abs_index");
}

/* A marker is named after the call that made it, and has its text in a JSON object. */
static char *
dup_marker_text (SlRowCursor *row)
{
  g_autofree char *extra = sl_row_cursor_dup_text (row, "extdata");
  g_autofree char *padded = sl_json_pad (extra, strlen (extra));
  SlJsonLexer lexer = { .end = padded + strlen (extra) };
  const char *end = *padded == '{' ? sl_json_skip_value (&lexer, padded) : NULL;
  SlSlice message =
      end != NULL ? sl_json_get_member ((SlSlice){ padded, (gsize) (end - padded) }, "message")
                  : (SlSlice){ 0 };

  return message.data != NULL ? sl_json_dup_text (message) : sl_row_cursor_dup_text (row, "name");
}

static void
read_region (SlRowCursor *row, gpointer rows)
{
  g_autofree char *kind = sl_row_cursor_dup_text (row, "category");
  gboolean is_marker = strcasestr (kind, "marker") != NULL || strcasestr (kind, "roctx") != NULL;
  g_autofree char *name = is_marker ? dup_marker_text (row) : sl_row_cursor_dup_text (row, "name");
  const char *category = g_str_has_prefix (kind, "HSA") ? "cuda_driver" : "cuda_runtime";

  sl_gpu_rows_give_text (rows, "api", kind);
  sl_gpu_rows_add (
      rows, row,
      &(SlGpuEvent){ name, is_marker ? "user_annotation" : category, sl_row_cursor_get (row, "pid"),
                     sl_row_cursor_get (row, "tid"),
                     .correlation = is_marker ? 0 : sl_row_cursor_get (row, "stack_id") });
}

static void
read_thread (SlRowCursor *row, gpointer rows)
{
  g_autofree char *name = sl_row_cursor_dup_text (row, "name");

  sl_gpu_rows_name_thread (rows, sl_row_cursor_get (row, "pid"), sl_row_cursor_get (row, "tid"),
                           name);
}

static void
read_process (SlRowCursor *row, gpointer rows)
{
  g_autofree char *command = sl_row_cursor_dup_text (row, "command");

  command[strcspn (command, " ")] = '\0';
  sl_gpu_rows_name_process (rows, sl_row_cursor_get (row, "pid"), sl_path_get_tail (command, 1));
}

gboolean
sl_rocpd_read (SlDatabase *database, SlGpuRows *rows)
{
  static const char *const timed[] = { "start", "end", "name", "pid", NULL };
  static const char *const nothing[] = { NULL };
  static const char *const undrawn[] = { "rocpd_sample", "rocpd_memory_allocate",
                                         "rocpd_pmc_event" };

  if (!sl_database_has (database, "kernels") && !sl_database_has (database, "memory_copies") &&
      !sl_database_has (database, "regions"))
    return FALSE;
  sl_database_visit (database, "kernels", timed, read_kernel, rows);
  sl_database_visit (database, "memory_copies", timed, read_copy, rows);
  sl_database_visit (database, "regions", timed, read_region, rows);
  sl_database_visit (database, "threads", nothing, read_thread, rows);
  sl_database_visit (database, "processes", nothing, read_process, rows);
  for (gsize i = 0; i < G_N_ELEMENTS (undrawn); i++)
    if (sl_database_has (database, undrawn[i]))
      sl_gpu_rows_count_undrawn (rows, undrawn[i], sl_database_count_rows (database, undrawn[i]));
  return TRUE;
}
