#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-draining-array.h"
#include "model/builder/sl-open-stack.h"

/* Pairs one thread's B and E events. */

typedef struct
{
  SlRawLane *lane;
  SlOpenStack open;
  SlVector unbounded; /* guint32: the spans, in order of their start, that have no end yet */
  gboolean keep_closers;
} Pairing;

static void
begin_span (Pairing *pairing, const SlMark *mark)
{
  SlRawLane *lane = pairing->lane;
  guint32 index = (guint32) lane->spans.len;

  sl_raw_span_begin (sl_vector_push (&lane->spans, SlRawSpan), mark, 0);
  *sl_vector_push (&pairing->unbounded, guint32) = index;
  if (mark->kind == SL_MARK_BEGIN)
    sl_open_stack_push (&pairing->open, mark->name, index);
  lane->n_unfinished++;
}

static gboolean
end_span (Pairing *pairing, const SlMark *mark)
{
  SlRawLane *lane = pairing->lane;
  SlRawSpan *spans = lane->spans.data;
  SlVector *unbounded = &pairing->unbounded;
  guint32 index = SL_NOTHING_OPEN;

  if (mark->name != 0)
    index = sl_open_stack_close_named (&pairing->open, mark->name);
  if (index == SL_NOTHING_OPEN)
    index = sl_open_stack_close_innermost (&pairing->open);
  if (index == SL_NOTHING_OPEN)
    return FALSE;

  /* What began inside this pair ends with it, unless an end of its own still comes. */
  for (; unbounded->len > 0 && sl_vector_last (unbounded, guint32) >= index; unbounded->len--)
    spans[sl_vector_last (unbounded, guint32)].end = mark->time;
  sl_raw_span_finish (&spans[index], mark->time);
  lane->n_unfinished--;
  if (pairing->keep_closers)
    *sl_vector_push (&lane->closers, SlCloser) =
        (SlCloser){ (gint64) spans[index].source, mark->source };
  return TRUE;
}

/* Pages that are there already cost nothing, where fresh ones cost more than the pairing. */
static void
make_room (SlVector *spans, gsize count, SlVector *spare)
{
  gsize size = count * sizeof (SlRawSpan);

  if (spans->capacity > 0 || spare->len < size / 2 || size == 0)
    {
      sl_vector_reserve (spans, sizeof (SlRawSpan), count);
      return;
    }
  if (spare->len > size)
    sl_discard_pages ((char *) spare->data + size, spare->len - size);
  *spans = (SlVector){ g_realloc (spare->data, size), 0, count };
  *spare = (SlVector){ 0 };
}

void
sl_raw_lane_pair (SlRawLane *lane, gboolean keep_closers, SlVector *spare)
{
  Pairing pairing = { .lane = lane, .keep_closers = keep_closers };
  g_auto (SlDrainingArray) stock =
      sl_draining_array_new (lane->marks.data, lane->marks.len, sizeof (SlMark));

  sl_sort_records (lane->marks.data, lane->marks.len, sizeof (SlMark), NULL);
  make_room (&lane->spans, (lane->marks.len + 1) / 2, spare);
  sl_vector_release (spare, 1);
  for (gsize i = 0; i < lane->marks.len; sl_draining_array_use_up (&stock, i++))
    {
      const SlMark *mark = &sl_vector_at (&lane->marks, SlMark, i);

      if (mark->kind != SL_MARK_END)
        begin_span (&pairing, mark);
      else if (!end_span (&pairing, mark))
        {
          sl_stray_ends_add (&lane->strays, mark, 1);
          continue;
        }
      sl_range_include (&lane->extent, mark->time, mark->time);
    }
  sl_open_stack_clear (&pairing.open);
  sl_vector_clear (&pairing.unbounded);
  if (lane->marks.len < 2 * SL_DRAINING_STRETCH)
    *spare =
        (SlVector){ g_steal_pointer (&lane->marks.data), lane->marks.len * sizeof (SlMark), 0 };
  sl_vector_release (&lane->marks, sizeof (SlMark));
}
