#include "model/sl-sequence.h"

#include "base/sl-sort.h"
#include "base/sl-vector.h"

typedef struct
{
  gint64 start;
  const SlSpan *span;
} Entry;

static int
longer_first (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlSpan *one = ((const Entry *) a)->span;
  const SlSpan *other = ((const Entry *) b)->span;

  if (one->end != other->end)
    return SL_COMPARE (other->end, one->end);
  return SL_COMPARE ((guint64) one->source, (guint64) other->source);
}

void
sl_sequence_sort (const SlSpan *spans, guint64 *items, gsize count)
{
  g_autofree Entry *entries = g_new (Entry, count);

  for (gsize i = 0; i < count; i++)
    entries[i] = (Entry){ spans[items[i]].start, &spans[items[i]] };
  sl_sort_records (entries, count, sizeof *entries, longer_first);
  for (gsize i = 0; i < count; i++)
    items[i] = (guint64) (entries[i].span - spans);
}

gint64 *
sl_sequence_share_time (const SlSpan *spans, const guint64 *sequence, gsize count, SlRange range)
{
  gint64 *shares = g_new0 (gint64, count);
  g_auto (SlVector) open = { 0 };
  gint64 now = range.start;

  for (gsize next = 0; next <= count; next++)
    {
      gint64 until = next < count ? MAX (spans[sequence[next]].start, range.start) : range.end;

      while (open.len > 0 && now < until)
        {
          gsize latest = sl_vector_last (&open, gsize);
          gint64 end = CLAMP (spans[sequence[latest]].end, now, until);

          shares[latest] += end - now;
          now = end;
          open.len -= end < until;
        }
      now = until;
      *sl_vector_push (&open, gsize) = next;
    }
  return shares;
}
