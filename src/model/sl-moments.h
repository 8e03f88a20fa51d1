#pragma once

#include "model/sl-trace.h"

/* Moments on a trace's axis, as people read and type them. */

/* Whether it starts so many of its own lengths from zero that it is on some other clock. */
gboolean sl_trace_is_far_from_zero (SlTrace *trace);

/* Exactly: a date, a clock time, or the time from zero. */
char *sl_trace_format_time (SlTrace *trace, gint64 time);

/* Reads any of those, and "+100ms", which counts from the trace's start. */
gboolean sl_trace_parse_time (SlTrace *trace, const char *text, gint64 *ticks, GError **error);
