#pragma once

#include "readers/databases/sl-database.h"
#include "readers/sl-emitter.h"

/* Makes events with PyTorch's categories and arguments of a profiler's rows. A row's arguments are
 * given first, and then it is added. It has "start" and "end" in nanoseconds. */
typedef struct _SlGpuRows SlGpuRows;

typedef struct
{
  const char *name;
  const char *category;
  gint64 pid;
  gint64 lane; /* a tid, or a stream of the device */
  gint64 device;
  gint64 correlation; /* unique within its process; 0 if there is none */
  gboolean is_on_device;
  gboolean is_instant;
} SlGpuEvent;

SlGpuRows *sl_gpu_rows_new (const SlReading *reading, SlDatabase *database);
void sl_gpu_rows_free (SlGpuRows *rows);

/* Keys are static. Nothing is given for what is empty or missing. The last gives an array of the
 * three columns that start with @prefix and end with one of @axes. */
void sl_gpu_rows_give_text (SlGpuRows *rows, const char *key, const char *text);
void sl_gpu_rows_give_number (SlGpuRows *rows,
                              const char *key,
                              SlRowCursor *row,
                              const char *column);
void sl_gpu_rows_give_shape (SlGpuRows *rows,
                             const char *key,
                             SlRowCursor *row,
                             const char *prefix,
                             const char *axes);

void sl_gpu_rows_add (SlGpuRows *rows, SlRowCursor *row, const SlGpuEvent *event);

/* These come after the events, and only name what has any. */
void sl_gpu_rows_name_process (SlGpuRows *rows, gint64 pid, const char *name);
void sl_gpu_rows_name_thread (SlGpuRows *rows, gint64 pid, gint64 tid, const char *name);

void sl_gpu_rows_count_undrawn (SlGpuRows *rows, const char *name, guint64 count);
gboolean sl_gpu_rows_finish (SlGpuRows *rows, GError **error);

/* As in SlReader. */
void sl_gpu_rows_visit_arguments (SlLookup *lookup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlGpuRows, sl_gpu_rows_free)

/* The two profilers. Each returns FALSE if the database is not its own. */
gboolean sl_nsight_read (SlDatabase *database, SlGpuRows *rows, SlPart *part);
gboolean sl_rocpd_read (SlDatabase *database, SlGpuRows *rows);
