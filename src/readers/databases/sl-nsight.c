#include "readers/databases/sl-gpu-rows.h"

/* What `nsys export --type sqlite` writes. */

#define ID_BITS 24
#define ID_MASK ((1 << ID_BITS) - 1)
#define BYTES_PER_STRING 64

enum
{
  NVTX_MARK = 34,
  NVTX_PUSHED_RANGE = 59,
  NVTX_STARTED_RANGE = 60,
};

typedef struct
{
  SlDatabase *database;
  SlGpuRows *rows;
  SlPart *part;
  GHashTable *strings;
  guint64 memory;
} Export;

static void
read_string (SlRowCursor *row, gpointer data)
{
  Export *self = data;
  gint64 id = sl_row_cursor_get (row, "id");
  char *text = sl_row_cursor_dup_text (row, "value");

  self->memory += strlen (text) + BYTES_PER_STRING;
  g_hash_table_insert (self->strings, g_memdup2 (&id, sizeof id), text);
  sl_database_hold (self->database, self->memory);
}

static const char *
get_string (const Export *self, SlRowCursor *row, const char *column)
{
  gint64 id;
  const char *text =
      sl_row_cursor_read (row, column, &id) ? g_hash_table_lookup (self->strings, &id) : NULL;

  return text != NULL ? text : "";
}

static gint64
get_pid (SlRowCursor *row, const char *column)
{
  return (gint64) ((guint64) sl_row_cursor_get (row, column) >> ID_BITS & ID_MASK);
}

static SlGpuEvent
place_on_thread (SlRowCursor *row, const char *name, const char *category)
{
  return (SlGpuEvent){ name, category, get_pid (row, "globalTid"),
                       .lane = sl_row_cursor_get (row, "globalTid") & ID_MASK };
}

static void
add_work (const Export *self, SlRowCursor *row, const char *name, const char *category)
{
  sl_gpu_rows_add (self->rows, row,
                   &(SlGpuEvent){ name, category, get_pid (row, "globalPid"),
                                  sl_row_cursor_get (row, "streamId"),
                                  sl_row_cursor_get (row, "deviceId"),
                                  sl_row_cursor_get (row, "correlationId"), .is_on_device = TRUE });
}

static void
read_kernel (SlRowCursor *row, gpointer data)
{
  const Export *self = data;

  sl_gpu_rows_give_text (self->rows, "demangledName", get_string (self, row, "demangledName"));
  sl_gpu_rows_give_shape (self->rows, "grid", row, "grid", "XYZ");
  sl_gpu_rows_give_shape (self->rows, "block", row, "block", "XYZ");
  sl_gpu_rows_give_number (self->rows, "registers per thread", row, "registersPerThread");
  sl_gpu_rows_give_number (self->rows, "static shared memory", row, "staticSharedMemory");
  sl_gpu_rows_give_number (self->rows, "dynamic shared memory", row, "dynamicSharedMemory");
  add_work (self, row, get_string (self, row, "shortName"), "kernel");
}

/* Unless its nodes are traced, a graph is all that shows of their work. */
static void
read_graph (SlRowCursor *row, gpointer data)
{
  g_autofree char *name =
      g_strdup_printf ("Graph %" G_GINT64_FORMAT, sl_row_cursor_get (row, "graphId"));

  add_work (data, row, name, "kernel");
}

static void
read_copy (SlRowCursor *row, gpointer data)
{
  static const char *const names[] = {
    "Memcpy",
    "Memcpy HtoD",
    "Memcpy DtoH",
    "Memcpy HtoA",
    "Memcpy AtoH",
    "Memcpy AtoA",
    "Memcpy AtoD",
    "Memcpy DtoA",
    "Memcpy DtoD",
    "Memcpy HtoH",
    "Memcpy PtoP",
    "Memcpy HtoD (unified)",
    "Memcpy DtoH (unified)",
    "Memcpy DtoD (unified)",
  };
  guint64 kind = (guint64) sl_row_cursor_get (row, "copyKind");

  sl_gpu_rows_give_number (((Export *) data)->rows, "bytes", row, "bytes");
  add_work (data, row, names[kind < G_N_ELEMENTS (names) ? kind : 0], "gpu_memcpy");
}

static void
read_fill (SlRowCursor *row, gpointer data)
{
  sl_gpu_rows_give_number (((Export *) data)->rows, "bytes", row, "bytes");
  add_work (data, row, "Memset", "gpu_memset");
}

static void
read_runtime_call (SlRowCursor *row, gpointer data)
{
  const Export *self = data;
  SlGpuEvent event = place_on_thread (row, get_string (self, row, "nameId"), "cuda_runtime");

  event.correlation = sl_row_cursor_get (row, "correlationId");
  sl_gpu_rows_add (self->rows, row, &event);
}

static void
read_system_call (SlRowCursor *row, gpointer data)
{
  const Export *self = data;
  SlGpuEvent event = place_on_thread (row, get_string (self, row, "nameId"), "os_runtime");

  sl_gpu_rows_add (self->rows, row, &event);
}

/* The other types only name domains, categories and the like. */
static void
read_annotation (SlRowCursor *row, gpointer data)
{
  const Export *self = data;
  gint64 type = sl_row_cursor_get (row, "eventType");
  g_autofree char *text = sl_row_cursor_dup_text (row, "text");
  SlGpuEvent event = place_on_thread (row, *text != '\0' ? text : get_string (self, row, "textId"),
                                      "user_annotation");

  event.is_instant = type == NVTX_MARK;
  if (type == NVTX_MARK || type == NVTX_PUSHED_RANGE || type == NVTX_STARTED_RANGE)
    sl_gpu_rows_add (self->rows, row, &event);
}

static void
read_thread (SlRowCursor *row, gpointer data)
{
  const Export *self = data;
  SlGpuEvent thread = place_on_thread (row, get_string (self, row, "nameId"), NULL);

  sl_gpu_rows_name_thread (self->rows, thread.pid, thread.lane, thread.name);
}

static void
read_process (SlRowCursor *row, gpointer data)
{
  g_autofree char *name = sl_row_cursor_dup_text (row, "name");

  sl_gpu_rows_name_process (((Export *) data)->rows, get_pid (row, "globalPid"), name);
}

static void
read_start (SlRowCursor *row, gpointer data)
{
  SlPart *part = ((Export *) data)->part;

  part->has_origin = sl_row_cursor_read (row, "utcEpochNs", &part->origin) && part->origin > 0;
}

/* In the order in which they are read. */
static const struct
{
  const char *name;
  SlRowCursorFunc read;
  const char *needs[7];
} tables[] = {
  { "StringIds", read_string, { "id", "value" } },
  { "CUPTI_ACTIVITY_KIND_KERNEL",
    read_kernel,
    { "start", "end", "shortName", "deviceId", "streamId" } },
  { "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", read_graph, { "start", "end", "deviceId", "streamId" } },
  { "CUPTI_ACTIVITY_KIND_MEMCPY", read_copy, { "start", "end", "deviceId", "streamId" } },
  { "CUPTI_ACTIVITY_KIND_MEMSET", read_fill, { "start", "end", "deviceId", "streamId" } },
  { "CUPTI_ACTIVITY_KIND_RUNTIME", read_runtime_call, { "start", "end", "nameId", "globalTid" } },
  { "NVTX_EVENTS", read_annotation, { "start", "end", "eventType", "globalTid" } },
  { "OSRT_API", read_system_call, { "start", "end", "nameId", "globalTid" } },
  { "ThreadNames", read_thread, { NULL } },
  { "PROCESSES", read_process, { NULL } },
  { "TARGET_INFO_SESSION_START_TIME", read_start, { NULL } },
};

static gboolean
is_read (const char *table)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    if (g_str_equal (table, tables[i].name))
      return TRUE;
  return FALSE;
}

static void
count_undrawn (const Export *self, const char *time_column)
{
  g_auto (GStrv) names = sl_database_list_tables (self->database, time_column);

  for (char **name = names; *name != NULL; name++)
    if (!is_read (*name))
      sl_gpu_rows_count_undrawn (self->rows, *name, sl_database_count_rows (self->database, *name));
}

gboolean
sl_nsight_read (SlDatabase *database, SlGpuRows *rows, SlPart *part)
{
  g_autoptr (GHashTable) strings =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  Export self = { database, rows, part, .strings = strings };

  if (!sl_database_has (database, "StringIds"))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    sl_database_visit (database, tables[i].name, tables[i].needs, tables[i].read, &self);
  count_undrawn (&self, "start");
  count_undrawn (&self, "timestamp");
  return TRUE;
}
