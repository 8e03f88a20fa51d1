#include "base/sl-sort.h"

#include <stdlib.h>
#include <string.h>

#include "base/sl-vector.h"

#define SHORT_RUN 24
#define LOOK_AHEAD 16
#define MAX_DIGIT_BITS 11

/* Radix passes stop this many bits after the keys would be distinct if evenly spread. */
#define SPARE_BITS 5

typedef struct
{
  const char *records;
  gsize record_size;
  GCompareDataFunc break_tie;
  gpointer data;
} Sorter;

static inline const void *
record_of (const Sorter *sorter, guint64 entry)
{
  return sorter->records + (guint32) entry * sorter->record_size;
}

static inline gint64
key_of (const Sorter *sorter, guint64 entry)
{
  return *(const gint64 *) record_of (sorter, entry);
}

static inline int
compare_entries (const Sorter *sorter, guint64 a, guint64 b)
{
  int order = SL_COMPARE (key_of (sorter, a), key_of (sorter, b));

  if (order == 0 && sorter->break_tie != NULL)
    order = sorter->break_tie (record_of (sorter, a), record_of (sorter, b), sorter->data);
  return order != 0 ? order : SL_COMPARE ((guint32) a, (guint32) b);
}

static int
compare_entry_pointers (const void *a, const void *b, void *sorter)
{
  return compare_entries (sorter, *(const guint64 *) a, *(const guint64 *) b);
}

static void
insertion_sort (const Sorter *sorter, guint64 *entries, gsize count)
{
  for (gsize i = 1; i < count; i++)
    {
      guint64 entry = entries[i];
      gsize place = i;

      for (; place > 0 && compare_entries (sorter, entry, entries[place - 1]) < 0; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

/* Sorts by the lowest @bits of the high half of each entry. */
static void
radix_sort (guint64 *entries, guint64 *scratch, gsize count, guint bits)
{
  guint passes = (bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
  guint digit_bits = (bits + passes - 1) / passes;
  guint mask = (1U << digit_bits) - 1;
  guint64 *from = entries;
  guint64 *to = scratch;

  for (guint shift = 32; shift < 32 + bits; shift += digit_bits)
    {
      guint32 places[1 << MAX_DIGIT_BITS];
      guint64 *sorted = to;
      guint32 total = 0;

      memset (places, 0, (mask + 1) * sizeof places[0]);
      for (gsize i = 0; i < count; i++)
        places[(from[i] >> shift) & mask]++;
      for (guint digit = 0; digit <= mask; digit++)
        {
          total += places[digit];
          places[digit] = total - places[digit];
        }
      for (gsize i = 0; i < count; i++)
        to[places[(from[i] >> shift) & mask]++] = from[i];
      to = from;
      from = sorted;
    }
  if (from != entries)
    memcpy (entries, from, count * sizeof *entries);
}

/* Sorts by the leading bits of the keys' range, then each run that those leave tied. */
static void
sort_run (const Sorter *sorter, guint64 *entries, guint64 *scratch, gsize count)
{
  gint64 low = G_MAXINT64;
  gint64 high = G_MININT64;
  guint range_bits;
  guint bits;

  if (count <= SHORT_RUN)
    {
      insertion_sort (sorter, entries, count);
      return;
    }
  for (gsize i = 0; i < count; i++)
    {
      gint64 key = key_of (sorter, entries[i]);

      low = MIN (low, key);
      high = MAX (high, key);
    }
  if (low == high)
    {
      if (sorter->break_tie != NULL)
        qsort_r (entries, count, sizeof *entries, compare_entry_pointers, (void *) sorter);
      return;
    }

  range_bits = g_bit_storage ((guint64) high - (guint64) low);
  bits = MIN (MIN (range_bits, 32), g_bit_storage (count) + SPARE_BITS);
  for (gsize i = 0; i < count; i++)
    {
      guint64 leading = ((guint64) key_of (sorter, entries[i]) - low) >> (range_bits - bits);

      entries[i] = leading << 32 | (guint32) entries[i];
    }
  radix_sort (entries, scratch, count, bits);

  for (gsize first = 0, last = 1; first < count; first = last++)
    {
      while (last < count && entries[last] >> 32 == entries[first] >> 32)
        last++;
      if (last - first > 1)
        sort_run (sorter, entries + first, scratch, last - first);
    }
}

static gboolean
is_sorted (const Sorter *sorter, gsize count)
{
  for (gsize i = 1; i < count; i++)
    if (compare_entries (sorter, i - 1, i) > 0)
      return FALSE;
  return TRUE;
}

guint64 *
sl_sort_order (const void *records,
               gsize count,
               gsize record_size,
               GCompareDataFunc break_tie,
               gpointer data)
{
  Sorter sorter = { records, record_size, break_tie, data };
  guint64 *entries = sl_alloc_array (count, sizeof *entries);

  for (gsize i = 0; i < count; i++)
    entries[i] = i;
  if (!is_sorted (&sorter, count))
    {
      g_autofree guint64 *scratch = sl_alloc_array (count, sizeof *scratch);

      sort_run (&sorter, entries, scratch, count);
    }
  return entries;
}

void
sl_sort_apply (void *records, gsize count, gsize record_size, const guint64 *order)
{
  Sorter sorter = { records, record_size, NULL, NULL };
  g_autofree char *sorted = sl_alloc_array (count, record_size);

  for (gsize i = 0; i < count; i++)
    {
      if (i + LOOK_AHEAD < count)
        __builtin_prefetch (record_of (&sorter, order[i + LOOK_AHEAD]));
      memcpy (sorted + i * record_size, record_of (&sorter, order[i]), record_size);
    }
  if (count > 0)
    memcpy (records, sorted, count * record_size);
}

void
sl_sort_records (void *records, gsize count, gsize record_size, GCompareDataFunc break_tie)
{
  Sorter sorter = { records, record_size, break_tie, NULL };
  g_autofree guint64 *order = NULL;

  if (is_sorted (&sorter, count))
    return;
  order = sl_sort_order (records, count, record_size, break_tie, NULL);
  sl_sort_apply (records, count, record_size, order);
}

/* Moves the values below @limit to the front, without branching on them, and counts them. */
static gsize
partition_below (gint64 *values, gsize count, gint64 limit)
{
  gsize below = 0;

  for (gsize i = 0; i < count; i++)
    {
      gint64 value = values[i];

      values[i] = values[below];
      values[below] = value;
      below += value < limit;
    }
  return below;
}

gint64
sl_select_rank (gint64 *values, gsize count, gsize rank)
{
  guint64 random = 1;

  for (;;)
    {
      gint64 pivot;
      gsize below;

      g_assert (count > 0);
      random = random * 6364136223846793005U + 1442695040888963407U;
      pivot = values[(random >> 24) % count];
      below = partition_below (values, count, pivot);
      if (below == 0)
        {
          below = pivot == G_MAXINT64 ? count : partition_below (values, count, pivot + 1);
          if (rank < below)
            return pivot;
        }
      if (rank < below)
        {
          count = below;
          continue;
        }
      values += below;
      count -= below;
      rank -= below;
    }
}
