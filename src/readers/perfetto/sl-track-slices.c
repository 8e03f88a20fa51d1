#include "base/sl-parallel.h"
#include "readers/perfetto/sl-perfetto-private.h"

/* Pairs the begins and ends of each track, as Perfetto does. */

#define MAX_SLICES_SKIPPED 1000
#define TRACKS_PER_ROUND 256
#define EDGES_PER_UNFINISHED 256 /* a guess, for the room that their begins take */
#define NONE_CLOSED G_MAXSIZE

typedef struct
{
  const SlEdge *begin;
  const SlEdge *end; /* NULL unless an event of its own has ended it */
  gsize place;       /* among the intervals, which are then in order of their starts */
} Open;

typedef struct
{
  const SlPerfetto *load;
  SlEventTrack *track;
  SlBatch batch;
  SlVector intervals; /* of a lane that is its own */
  SlVector anchors;
  SlVector open;
  gsize first_closed;
  guint32 space;
  guint64 n_strays;
} Pairing;

static void
add_anchor (Pairing *self, const SlEdge *edge, const SlEdge *begin)
{
  *sl_vector_push (&self->anchors, SlFlowAnchor) =
      (SlFlowAnchor){ (gint64) edge->source, edge->time, begin->source, self->track->lane };
}

static SlMark
make_mark (const SlEdge *begin, SlMarkKind kind, gboolean is_linked)
{
  return (SlMark){ begin->time, begin->source, begin->traits,
                   begin->name, kind,          .linked = is_linked != FALSE };
}

/* Tracks that share a lane go the way of async events, which keeps each in rows of its own. */
static void
add_async (Pairing *self, SlMark mark)
{
  SlBatch *batch = &self->batch;
  guint32 ordinal = (guint32) batch->asyncs.len;

  *sl_vector_push (&batch->asyncs, SlAsyncMark) =
      (SlAsyncMark){ mark, self->load->part->source + self->track->number, self->space,
                     self->track->lane, .ordinal = ordinal };
}

static void
add_unfinished (Pairing *self, const SlEdge *begin)
{
  SlBatch *batch = &self->batch;

  if (begin->has_flows)
    add_anchor (self, begin, begin);
  sl_range_include (&batch->extent, begin->time, begin->time);
  if (self->track->shares_lane)
    add_async (self, make_mark (begin, SL_MARK_BEGIN, begin->has_flows));
  else
    *sl_vector_push (&batch->marks, SlLaneMark) =
        (SlLaneMark){ make_mark (begin, SL_MARK_ENDLESS, begin->has_flows), self->track->lane };
}

static inline void
open_slice (Pairing *self, const SlEdge *begin, Open *slice)
{
  *slice = (Open){ begin, .place = self->intervals.len };
  if (!self->track->shares_lane)
    sl_vector_push (&self->intervals, SlRawSpan)->end = SL_OPEN_END;
}

/* Unfinished slices are marks, so their places stay empty. */
static void
drop_empty_places (SlVector *intervals, gsize first)
{
  SlRawSpan *all = intervals->data;
  gsize count = first;

  for (gsize i = first; i < intervals->len; i++)
    if (all[i].end != SL_OPEN_END)
      all[count++] = all[i];
  intervals->len = count;
}

G_ALWAYS_INLINE static inline void
add_span (Pairing *self, const Open *slice, gint64 end_time)
{
  SlBatch *batch = &self->batch;
  const SlEdge *begin = slice->begin;
  const SlEdge *end = slice->end;
  gboolean is_instant = begin->kind == SL_EDGE_INSTANT;
  gboolean is_linked = begin->has_flows || (end != NULL && end->has_flows);

  if (begin->has_flows)
    add_anchor (self, begin, begin);
  if (end != NULL && end->has_flows)
    add_anchor (self, end, begin);
  sl_range_include (&batch->extent, begin->time, end_time);
  if (G_UNLIKELY (self->track->shares_lane && !is_instant))
    {
      add_async (self, make_mark (begin, SL_MARK_BEGIN, is_linked));
      add_async (self,
                 (SlMark){ end_time, (end != NULL ? end : begin)->source, .kind = SL_MARK_END });
      return;
    }
  *(is_instant ? sl_vector_push (&batch->spans, SlRawSpan)
               : &sl_vector_at (&self->intervals, SlRawSpan, slice->place)) =
      (SlRawSpan){ begin->time,
                   end_time,
                   begin->source,
                   begin->traits,
                   begin->name,
                   (is_instant    ? SL_SPAN_INSTANT
                    : end != NULL ? SL_SPAN_PAIRED
                                  : 0U) |
                       (is_linked ? SL_SPAN_LINKED : 0U),
                   self->track->lane };
  if (end != NULL && self->load->keeps_text)
    *sl_vector_push (&batch->closers, SlLaneCloser) =
        (SlLaneCloser){ { (gint64) begin->source, end->source }, self->track->lane };
}

/* What is still open inside a slice that has ended ends with it, once the track goes on. */
static void
end_with_closed (Pairing *self, const SlEdge *next)
{
  const Open *open = self->open.data;
  gint64 time = open[self->first_closed].end->time;

  if (next->time == time && next->kind != SL_EDGE_BEGIN)
    return;
  for (gsize i = self->first_closed; i < self->open.len; i++)
    add_span (self, &open[i], time);
  self->open.len = self->first_closed;
  self->first_closed = NONE_CLOSED;
}

static inline gboolean
fits (const Open *open, const SlEdge *end)
{
  return open->end == NULL && (end->traits == 0 || end->traits == open->begin->traits) &&
         (end->name == 0 || open->begin->name == 0 || end->name == open->begin->name);
}

static inline void
close_slice (Pairing *self, const SlEdge *end)
{
  Open *open = self->open.data;
  gsize depth = self->open.len;

  while (depth > 0 && !fits (&open[depth - 1], end))
    depth = self->open.len - depth < MAX_SLICES_SKIPPED ? depth - 1 : 0;
  if (depth == 0)
    {
      self->n_strays++;
      return;
    }
  open[depth - 1].end = end;
  self->first_closed = MIN (self->first_closed, depth - 1);
  for (depth = self->open.len; depth > 0 && open[depth - 1].end != NULL; depth--)
    add_span (self, &open[depth - 1], end->time);
  self->open.len = depth;
  self->first_closed = self->first_closed < depth ? self->first_closed : NONE_CLOSED;
}

static void
add_still_open (Pairing *self)
{
  const Open *open = self->open.data;

  for (gsize i = 0; i < self->open.len; i++)
    if (open[i].end != NULL)
      add_span (self, &open[i], open[i].end->time);
    else
      add_unfinished (self, open[i].begin);
  if (self->open.len > 0)
    drop_empty_places (&self->intervals, open[0].place);
}

static void
add_whole_slice (Pairing *self, const SlWholeSlice *whole)
{
  Open slice;

  if (whole->duration < 0)
    {
      add_unfinished (self, &whole->begin);
      return;
    }
  open_slice (self, &whole->begin, &slice);
  add_span (self, &slice, whole->begin.time + whole->duration);
}

static void
pair_track (gsize index, guint worker, gpointer pairings)
{
  Pairing *self = &((Pairing *) pairings)[index];
  SlEventTrack *track = self->track;
  gsize n_expected =
      track->shares_lane ? 0 : track->edges.len / 2 + track->edges.len / EDGES_PER_UNFINISHED;

  sl_batch_reset (&self->batch);
  self->intervals = (SlVector){ sl_alloc_array (n_expected, sizeof (SlRawSpan)), 0, n_expected };
  sl_fetch_pages (self->intervals.data, n_expected * sizeof (SlRawSpan));
  for (gsize i = 0; i < track->edges.len; i++)
    {
      const SlEdge *edge = &sl_vector_at (&track->edges, SlEdge, i);

      if (G_UNLIKELY (self->first_closed != NONE_CLOSED))
        end_with_closed (self, edge);
      if (edge->kind == SL_EDGE_BEGIN)
        open_slice (self, edge, sl_vector_push (&self->open, Open));
      else if (edge->kind == SL_EDGE_END)
        close_slice (self, edge);
      else
        add_span (self, &(Open){ .begin = edge }, edge->time);
    }
  add_still_open (self);
  for (gsize i = 0; i < track->slices.len; i++)
    add_whole_slice (self, &sl_vector_at (&track->slices, SlWholeSlice, i));
  sl_vector_release (&track->edges, sizeof (SlEdge));
  sl_vector_clear (&track->slices);
  sl_vector_clear (&self->open);
}

/* It clears the pairing, and adds it only while all has gone well. */
static void
hand_over (SlPerfetto *load, Pairing *self, gboolean *succeeded, GError **error)
{
  SlBuilder *builder = load->reading->builder;

  sl_perfetto_count_undrawn (load, sl_slice_of ("end_without_begin"), self->n_strays);
  sl_vector_append (&load->flow_anchors, sizeof (SlFlowAnchor), self->anchors.data,
                    self->anchors.len);
  if (*succeeded && self->intervals.len > 0)
    sl_builder_take_intervals (builder, self->track->lane, &self->intervals, self->batch.extent);
  *succeeded = *succeeded && sl_builder_add_batch (builder, &self->batch, error);
  sl_batch_clear (&self->batch);
  sl_vector_clear (&self->intervals);
  sl_vector_clear (&self->anchors);
}

gboolean
sl_perfetto_pair_slices (SlPerfetto *load, GError **error)
{
  SlIdSpace key = { .group = load->part->placement.group,
                    .scope = sl_perfetto_intern (load, sl_slice_of ("tracks")) };
  guint32 space = sl_interner_add (load->tables->spaces, &key, sizeof key)->id;
  g_autofree Pairing *pairings = g_new (Pairing, TRACKS_PER_ROUND);
  gboolean succeeded = TRUE;

  for (guint next = 0; next < load->tracks->len && succeeded;)
    {
      guint count = 0;

      for (; next < load->tracks->len && count < TRACKS_PER_ROUND; next++)
        {
          SlEventTrack *track = load->tracks->pdata[next];

          if (track->edges.len + track->slices.len > 0)
            pairings[count++] =
                (Pairing){ load, track, .first_closed = NONE_CLOSED, .space = space };
        }
      sl_parallel_for (count, pair_track, pairings);
      for (guint i = 0; i < count; i++)
        hand_over (load, &pairings[i], &succeeded, error);
      succeeded = succeeded && sl_perfetto_flush (load, error);
    }
  return succeeded;
}
