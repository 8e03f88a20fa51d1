#include "base/sl-sort.h"
#include "chart/sl-summary-private.h"
#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

/* A stretch of time in which a lane is busy, and an outermost interval that fills it. */
typedef struct
{
  gint64 start;
  gint64 end;
  SlItem item;
} Piece;

guint
sl_merged_row_rank_lane (SlThread *thread)
{
  const SlLaneRole *role = sl_lane_get_role (SL_LANE (thread));

  if (role == NULL)
    return 3;
  if (sl_lane_get_kind (SL_LANE (thread)) == SL_LANE_STACKS &&
      sl_thread_get_sampled_event (thread) == NULL)
    return 2;
  return role == &sl_role_thread_states ? 1 : 0;
}

/* All the states of many threads would blur into sleep. */
gboolean
sl_merged_row_allows (SlThread *thread, SlItem item)
{
  SlLane *lane = SL_LANE (thread);

  return sl_lane_get_role (lane) != &sl_role_thread_states ||
         sl_trace_get_state (sl_lane_get_trace (lane), item) == SL_STATE_RUNNING;
}

static int
longer_first (gconstpointer a, gconstpointer b, gpointer data)
{
  return SL_COMPARE (((const Piece *) b)->end, ((const Piece *) a)->end);
}

static void
add_outermost (const SlSpan *spans,
               SlThread *thread,
               guint first_row,
               const SlItemSet *included,
               SlVector *pieces)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  gboolean is_all_allowed = sl_lane_get_role (SL_LANE (thread)) == NULL;
  SlItem first = first_row > 0 ? rows->row_starts[first_row] : rows->first;

  for (SlItem item = first; item < rows->first + rows->n_intervals; item++)
    {
      SlItem parent = spans[item].parent;

      if (sl_item_set_has (included, item) &&
          (is_all_allowed || sl_merged_row_allows (thread, item)) &&
          (parent == SL_NO_ITEM || parent < first || !sl_item_set_has (included, parent)))
        *sl_vector_push (pieces, Piece) = (Piece){ spans[item].start, spans[item].end, item };
    }
}

/* The union of the intervals. The pieces are sorted and do not overlap, but they may touch or be
 * empty. */
static void
collect_pieces (SlTrace *trace,
                SlThread *const *threads,
                guint n_threads,
                guint first_row,
                const SlItemSet *included,
                SlVector *pieces)
{
  Piece *all;
  gsize n_kept = 0;

  for (guint i = 0; i < n_threads; i++)
    add_outermost (sl_trace_get_spans (trace), threads[i], first_row, included, pieces);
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

SlMergedRow *
sl_merged_row_new (const SlSummary *summary,
                   SlThread *const *threads,
                   guint n_threads,
                   guint first_row)
{
  SlMergedRow *self = g_atomic_rc_box_new0 (SlMergedRow);
  g_auto (SlVector) pieces = { 0 };

  collect_pieces (summary->trace, threads, n_threads, first_row, summary->included, &pieces);
  self->levels = sl_levels_new (pieces.len);
  self->runs = sl_alloc_array (sl_levels_get_size (&self->levels), sizeof (SlStretch));
  for (gsize i = 0; i < pieces.len; i++)
    {
      const Piece *piece = &sl_vector_at (&pieces, Piece, i);
      guint thread = sl_thread_get_index (sl_trace_get_thread_of (summary->trace, piece->item));
      SlStretch *run = &self->runs[i];

      *run = sl_summary_get_leaf (summary, piece->item, thread);
      run->start = piece->start;
      run->busy = run->weight = (float) (piece->end - piece->start);
    }
  sl_runs_build_upper_levels (self->runs, &self->levels);
  return self;
}

SlMergedRow *
sl_merged_row_ref (SlMergedRow *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
merged_row_clear (gpointer data)
{
  g_free (((SlMergedRow *) data)->runs);
}

void
sl_merged_row_unref (SlMergedRow *self)
{
  g_atomic_rc_box_release_full (self, merged_row_clear);
}
