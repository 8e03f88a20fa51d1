#include "model/sl-cover.h"

#include "base/sl-sort.h"

static int
longer_first (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const SlCoverPiece *) b)->end, ((const SlCoverPiece *) a)->end);
}

static void
add_outermost (const SlSpan *spans, const SlLane *lane, const SlItemSet *included, SlVector *pieces)
{
  for (SlItem item = lane->first; item < lane->first + lane->n_intervals; item++)
    if (sl_item_set_has (included, item) &&
        (spans[item].parent == SL_NO_ITEM || !sl_item_set_has (included, spans[item].parent)))
      *sl_vector_push (pieces, SlCoverPiece) =
          (SlCoverPiece){ spans[item].start, spans[item].end, item };
}

void
sl_cover_collect (SlTrace *trace,
                  SlThread *const *threads,
                  guint n_threads,
                  const SlItemSet *included,
                  SlVector *pieces)
{
  SlCoverPiece *all;
  gsize n_kept = 0;

  for (guint i = 0; i < n_threads; i++)
    add_outermost (sl_trace_get_spans (trace), sl_thread_get_lane (threads[i]), included, pieces);
  all = pieces->data;
  sl_sort_records (all, pieces->len, sizeof *all, longer_first);
  for (gsize i = 0; i < pieces->len; i++)
    if (n_kept == 0 || all[i].end > all[n_kept - 1].end)
      {
        all[n_kept] = all[i];
        if (n_kept > 0)
          all[n_kept].start = MAX (all[n_kept].start, all[n_kept - 1].end);
        n_kept++;
      }
  pieces->len = n_kept;
}

gint64
sl_cover_measure (SlTrace *trace, SlThread *thread)
{
  const SlLane *lane = sl_thread_get_lane (thread);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_auto (SlVector) pieces = { 0 };
  gint64 busy = 0;

  if (lane->n_rows == 1)
    for (SlItem item = lane->first; item < lane->row_starts[1]; item++)
      busy += spans[item].end - spans[item].start;
  else
    sl_cover_collect (trace, &thread, 1, NULL, &pieces);
  for (gsize i = 0; i < pieces.len; i++)
    busy +=
        sl_vector_at (&pieces, SlCoverPiece, i).end - sl_vector_at (&pieces, SlCoverPiece, i).start;
  return busy;
}
