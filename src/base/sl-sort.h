#pragma once

#include <glib.h>
#include <string.h>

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

/* How many of the sorted @records come before @wanted. It is quickest if that is near @hint. */
static inline gsize
sl_count_before (gconstpointer wanted,
                 const void *records,
                 gsize count,
                 gsize record_size,
                 GCompareFunc compare,
                 gsize hint)
{
  const char *bytes = records;
  gsize low = MIN (hint, count);
  gsize high = low;

  for (gsize step = 1; low > 0 && compare (bytes + (low - 1) * record_size, wanted) >= 0; step *= 2)
    {
      high = low - 1;
      low -= MIN (step, low);
    }
  for (gsize step = 1; high < count && compare (bytes + high * record_size, wanted) < 0; step *= 2)
    {
      low = high + 1;
      high = MIN (high + step, count);
    }
  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (compare (bytes + middle * record_size, wanted) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Floats that are not negative are ordered as their bits are. */
static inline guint32
sl_float_get_order (float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

#define SL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
