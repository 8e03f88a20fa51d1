#pragma once

#include <glib.h>

/* The number of threads that parallel work uses: SPANLANE_THREADS, else every core. It is 1
 * inside parallel work, so nesting does not multiply threads. */
guint sl_parallel_get_width (void);

typedef void (*SlParallelFunc) (gsize index, guint worker, gpointer data);

/* Calls @func for each index below @count, started in ascending order, and waits for all.
 * @worker is below sl_parallel_get_width() and never runs twice at once. */
void sl_parallel_for (gsize count, SlParallelFunc func, gpointer data);
