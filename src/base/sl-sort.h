#pragma once

#include <glib.h>

/* Returns the order of @count records as indexes in the low half of each element; the high half is
 * the caller's to reuse. Each record starts with its gint64 key. Equal keys are ordered by
 * @break_tie, which gets two records and @data, and then by index. @break_tie may be NULL. */
guint64 *sl_sort_order (const void *records,
                        gsize count,
                        gsize record_size,
                        GCompareDataFunc break_tie,
                        gpointer data);

/* Rearranges any records into such an @order. */
void sl_sort_apply (void *records, gsize count, gsize record_size, const guint64 *order);

/* Does both. */
void sl_sort_records (void *records, gsize count, gsize record_size, GCompareDataFunc break_tie);

/* Returns the value that would stand at @rank if @values were sorted. Afterwards nothing before
 * that place is larger and nothing after it is smaller. */
gint64 sl_select_rank (gint64 *values, gsize count, gsize rank);

#define SL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
