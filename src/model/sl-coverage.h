#pragma once

#include "model/sl-item-set.h"
#include "model/sl-trace.h"

/* A coverage is an SlVector of SlRange that are sorted, have a length, and do not touch. */

/* Turns any ranges into the coverage of their union. */
void sl_coverage_unite (SlVector *ranges);

/* Replaces @coverage by the part of @range in which @thread has an interval among @items. */
void sl_coverage_of_thread (SlVector *coverage,
                            SlTrace *trace,
                            SlThread *thread,
                            SlRange range,
                            const SlItemSet *items);

gint64 sl_coverage_get_length (const SlVector *coverage);
gint64 sl_coverage_get_overlap (const SlVector *one, const SlVector *other);

/* For each thread by its index, the share of @range that it covers. @range must reach into the
 * trace, and is clipped to it. */
double *sl_busy_shares_new (SlTrace *trace, SlRange range, const SlItemSet *items);
