#pragma once

#include "model/sl-trace.h"

/* Derived figures, alike in every report. */

/* It prints as the exact mean, rounded once to a whole nanosecond or cycle. 0 if @count is. */
gint64 sl_mean (SlAxis axis, SlTimeSum total, guint64 count);

/* The same, but with a cycle's fractions if @min or @max has any, so that it lies between them. */
gint64 sl_mean_between (SlAxis axis, SlTimeSum total, guint64 count, gint64 min, gint64 max);

/* For people: "24.9%", or a dash if @whole is 0. */
char *sl_format_share (SlTimeSum part, SlTimeSum whole);

/* A time in @trace: exact, and counted from the trace's start if its own zero is far away. */
char *sl_format_moment (SlTrace *trace, gint64 time);

/* From one such time to another, or only one if @range has no length. */
char *sl_format_period (SlTrace *trace, SlRange range);

/* With a sign: "+1.5 ms" for a column of figures, and "+12.0%" of @before. */
char *sl_format_change (SlAxis axis, SlTimeSum change);
char *sl_format_count_change (SlTimeSum change);
char *sl_format_growth (SlTimeSum before, SlTimeSum after);
