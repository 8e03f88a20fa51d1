#pragma once

#include "model/sl-span.h"

/* A sequence lists items in the order in which they begin: by start, then longer first, then in
 * file order. */

void sl_sequence_sort (const SlSpan *spans, guint64 *items, gsize count);

/* The self times within @range of scopes that may cross. Each moment belongs to the open scope that
 * began last. The result has one for each of the sequence, whose items all reach into @range. */
gint64 *sl_sequence_share_time (const SlSpan *spans,
                                const guint64 *sequence,
                                gsize count,
                                SlRange range);
