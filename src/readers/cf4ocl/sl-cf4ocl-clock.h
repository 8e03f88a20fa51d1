#pragma once

#include "readers/sl-conversion.h"

/* On Windows, cf4ocl writes only the low 32 bits of each time. Whether a table is such a one shows
 * only at its end, so this holds the intervals back for as long as it may be. */
typedef struct _SlCf4oclClock SlCf4oclClock;

SlCf4oclClock *sl_cf4ocl_clock_new (SlConversion *conversion);

/* FALSE, after a warning, if the interval ends before it starts and no wrap can explain that. */
gboolean sl_cf4ocl_clock_check_order (SlCf4oclClock *clock,
                                      const SlRow *row,
                                      const SlEmittedInterval *interval);

/* The tids must number the queues as they are first met. */
void sl_cf4ocl_clock_add (SlCf4oclClock *clock, const SlEmittedInterval *interval, guint64 line);

/* Emits what is held, and frees @clock. */
void sl_cf4ocl_clock_finish (SlCf4oclClock *clock);
