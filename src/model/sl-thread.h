#pragma once

#include "base/sl-vector.h"
#include "model/sl-span.h"
#include "model/sl-types.h"

/* A lane of spans: a thread, a set of async intervals, or one that a producer made. */

SlProcess *sl_thread_get_process (SlThread *thread);

/* The tid as text; NULL for async intervals and for states that a producer made. */
const char *sl_thread_get_id (SlThread *thread);

/* From metadata, else "Thread N" or the tid's own text. */
const char *sl_thread_get_name (SlThread *thread);

/* The lane's name, after its process's if the trace has several. */
char *sl_thread_dup_title (SlThread *thread);
gboolean sl_thread_is_async (SlThread *thread);

/* Its place in sl_trace_get_threads(). */
guint sl_thread_get_index (SlThread *thread);
const SlRows *sl_thread_get_rows (SlThread *thread);

/* SlCloser, if the text was kept. */
const SlVector *sl_thread_get_closers (SlThread *thread);
