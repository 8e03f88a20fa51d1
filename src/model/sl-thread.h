#pragma once

#include "model/sl-span.h"
#include "model/sl-types.h"

/* A thread, or a lane of async intervals. It is a GListModel of SlInterval, made on demand. */

SlProcess *sl_thread_get_process (SlThread *thread);

/* The tid as text; NULL for an async lane. */
const char *sl_thread_get_id (SlThread *thread);

/* From metadata, else "Thread N" or the tid's own text. */
const char *sl_thread_get_name (SlThread *thread);

/* The name, after its process's if the trace has several. */
char *sl_thread_dup_title (SlThread *thread);
gboolean sl_thread_is_async (SlThread *thread);

/* Its place in sl_trace_get_threads(). */
guint sl_thread_get_index (SlThread *thread);
const SlLane *sl_thread_get_lane (SlThread *thread);

const struct _SlPart *sl_thread_get_named_by (SlThread *thread);
