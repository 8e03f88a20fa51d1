#pragma once

#include "model/sl-span.h"
#include "model/sl-types.h"

/* One series of one counter. */

SlProcess *sl_counter_get_process (SlCounter *counter);
const char *sl_counter_get_name (SlCounter *counter);
const char *sl_counter_get_series (SlCounter *counter);

/* What tells it from its namesakes, or NULL. */
char *sl_counter_dup_id (SlCounter *counter);

/* The name, with the id and the series where they tell it from its neighbours. */
const char *sl_counter_get_title (SlCounter *counter);

/* Its place in sl_trace_get_counters(). */
guint sl_counter_get_index (SlCounter *counter);

/* Sorted by time. Each value holds until the next sample, or the end of the trace. */
const SlSample *sl_counter_get_samples (SlCounter *counter, gsize *count);
double sl_counter_get_min (SlCounter *counter);
double sl_counter_get_max (SlCounter *counter);

/* The number of samples at or before @time. */
gsize sl_counter_count_until (SlCounter *counter, gint64 time);
