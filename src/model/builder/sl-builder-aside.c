#include "model/builder/sl-builder-private.h"

/* Moves the intervals that a producer does not count as work to a lane beside their thread. */

typedef struct
{
  SlBuilder *builder;
  const SlProducer *producer;
  const SlLaneRole **roles; /* by traits */
} Sorting;

static guint32
add_offshoot (SlBuilder *self, guint32 lane, const SlLaneRole *role)
{
  SlLaneKey key = *sl_table_get (self->trace->tables.lanes, SlLaneKey, lane);
  guint32 offshoot;

  key.role = role;
  offshoot = sl_interner_add (self->trace->tables.lanes, &key, sizeof key)->id;
  sl_builder_get_lane (self, offshoot);
  return sl_builder_get_lane (self, lane)->offshoot = offshoot;
}

static const SlLaneRole *
get_role (const Sorting *self, const SlRawSpan *span)
{
  const SlLaneRole *role = self->roles[span->traits];

  return role != NULL && !(span->flags & SL_SPAN_LINKED) &&
                 sl_parts_find (self->builder->trace->parts, span->source)->producer ==
                     self->producer
             ? role
             : NULL;
}

static void
measure (SlRawLane *lane)
{
  const SlVector *vectors[] = { &lane->spans, &lane->instants };

  lane->extent = SL_RANGE_EMPTY;
  lane->n_unfinished = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (vectors); i++)
    for (gsize k = 0; k < vectors[i]->len; k++)
      {
        const SlRawSpan *span = &sl_vector_at (vectors[i], SlRawSpan, k);

        sl_range_include (&lane->extent, span->start,
                          span->end != SL_OPEN_END ? span->end : span->start);
        lane->n_unfinished += (span->flags & SL_SPAN_UNFINISHED) != 0;
      }
}

static void
split_lane (const Sorting *self, guint32 number)
{
  SlRawLane *lane = sl_builder_get_lane (self->builder, number);
  const SlLaneRole *role = NULL;
  SlRawLane *offshoot;
  gsize kept = 0;

  for (gsize i = 0; role == NULL && i < lane->spans.len; i++)
    role = get_role (self, &sl_vector_at (&lane->spans, SlRawSpan, i));
  if (role == NULL || lane->band_ends.len > 0)
    return;
  offshoot = sl_builder_get_lane (self->builder, add_offshoot (self->builder, number, role));
  lane = sl_builder_get_lane (self->builder, number);
  for (gsize i = 0; i < lane->spans.len; i++)
    {
      SlRawSpan span = sl_vector_at (&lane->spans, SlRawSpan, i);

      if (get_role (self, &span) != NULL)
        *sl_vector_push (&offshoot->spans, SlRawSpan) = span;
      else
        sl_vector_at (&lane->spans, SlRawSpan, kept++) = span;
    }
  lane->spans.len = kept;
  sl_vector_append (&offshoot->closers, sizeof (SlCloser), lane->closers.data, lane->closers.len);
  measure (lane);
  measure (offshoot);
}

static void
set_aside_for (SlBuilder *self, const SlProducer *producer)
{
  guint32 n_traits = sl_trace_get_n_traits (self->trace);
  g_autofree const SlLaneRole **roles = g_new (const SlLaneRole *, n_traits);
  guint32 n_lanes = (guint32) self->lanes.len;
  gboolean any = FALSE;

  for (guint32 i = 0; i < n_traits; i++)
    {
      roles[i] = producer->set_aside (
          sl_trace_get_string (self->trace, sl_trace_get_traits (self->trace, i)->category));
      any |= roles[i] != NULL;
    }
  for (guint32 i = 0; any && i < n_lanes; i++)
    split_lane (&(Sorting){ self, producer, roles }, i);
}

void
sl_builder_set_aside (SlBuilder *self)
{
  for (guint i = 0; self->producers[i] != NULL; i++)
    if (self->producers[i]->set_aside != NULL &&
        sl_trace_has_producer (self->trace, self->producers[i]))
      set_aside_for (self, self->producers[i]);
}

void
sl_builder_bind_aside (SlBuilder *self)
{
  const SlTrace *trace = self->trace;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      const SlThread *thread = trace->threads->pdata[i];
      g_auto (SlVector) items = { 0 };
      SlLaneKey key;

      if (thread->lane.role == NULL)
        continue;
      key = *sl_table_get (trace->tables.lanes, SlLaneKey, thread->raw_lane);
      key.role = NULL;
      for (guint32 k = 0; k < thread->rows.n_intervals; k++)
        *sl_vector_push (&items, guint64) = thread->rows.first + k;
      sl_sequence_sort (trace->spans, items.data, items.len);
      sl_raw_lane_bind (
          sl_builder_get_lane (self, sl_interner_find (trace->tables.lanes, &key, sizeof key)->id),
          trace->spans, items.data, items.len, TRUE);
    }
}
