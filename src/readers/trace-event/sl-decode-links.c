#include "producers/sl-producers.h"
#include "readers/trace-event/sl-decoder-private.h"

/* Events that are matched by an id: async intervals, flows, and intervals with a bind_id. */

static gboolean
is_true (SlSlice value)
{
  return sl_json_text_equal (value, "true") || sl_json_text_equal (value, "1");
}

static void
add_point (SlDecoder *self, SlPointKind kind, SlId id, const SlIdSpace *space, guint32 name)
{
  *sl_vector_push (&self->batch->points, SlFlowPoint) = (SlFlowPoint){
    .time = self->time,
    .id = id,
    .source = self->source,
    .space = sl_intern (&self->spaces, space, sizeof *space),
    .name = name,
    .kind = kind,
    .place = read_lane (self),
  };
}

gboolean
sl_decode_link (SlDecoder *self)
{
  SlIdSpace space = { .group = self->context->group };
  gboolean in = is_true (field (self, SL_FIELD_FLOW_IN));
  gboolean out = is_true (field (self, SL_FIELD_FLOW_OUT));
  SlPointKind kind = in ? SL_POINT_LINK_IN : SL_POINT_LINK_OUT;

  if (in || out)
    add_point (self, in && out ? SL_POINT_LINK_THROUGH : kind,
               read_id (self, field (self, SL_FIELD_BIND_ID)), &space, 0);
  return in || out;
}

void
sl_decode_correlation (SlDecoder *self)
{
  guint32 peers = intern_text (self, field (self, SL_FIELD_PEERS));
  gint64 id;

  if (read_number (field (self, SL_FIELD_CORRELATION), 0, &id) == SL_DECIMAL_OK)
    *sl_vector_push (&self->batch->correlations, SlCorrelation) =
        (SlCorrelation){ self->source, peers < SL_MAX_TRAITS ? peers : 0, id };
}

static SlId
read_scoped_id (SlDecoder *self, SlIdSpace *space)
{
  SlSlice id = field (self, SL_FIELD_ID);

  *space = (SlIdSpace){ .group = self->context->group,
                        .category = intern_text (self, field (self, SL_FIELD_CAT)) };
  if (id.data == NULL)
    id = sl_json_get_member (field (self, SL_FIELD_ID2), "global");
  if (id.data == NULL &&
      (id = sl_json_get_member (field (self, SL_FIELD_ID2), "local")).data != NULL)
    {
      space->is_local = TRUE;
      space->pid = read_id (self, field (self, SL_FIELD_PID));
    }
  return read_id (self, id);
}

void
sl_decode_async (SlDecoder *self, SlMarkKind kind)
{
  SlAsyncMark *async = sl_vector_push (&self->batch->asyncs, SlAsyncMark);
  SlIdSpace space;

  read_mark (self, kind, read_name (self), &async->mark);
  async->mark.linked =
      kind != SL_MARK_END && sl_event_has (self->event, SL_FIELD_BIND_ID) && sl_decode_link (self);
  async->has_plain_id =
      field (self, SL_FIELD_ID).data != NULL || field (self, SL_FIELD_ID2).data == NULL;
  async->id = read_scoped_id (self, &space);
  space.scope = intern_text (self, field (self, SL_FIELD_SCOPE));
  async->space = sl_intern (&self->spaces, &space, sizeof space);
  async->lane = read_lane (self);
  async->ordinal = (guint32) self->batch->n_events;

  /* clang writes headers as async pairs, but they are part of the thread's own work. */
  async->on_thread = async->id == 0 &&
                     sl_clang_is_header (field (self, SL_FIELD_CAT), field (self, SL_FIELD_NAME));
}

void
sl_decode_flow (SlDecoder *self, SlPointKind kind)
{
  SlIdSpace space;
  SlId id = read_scoped_id (self, &space);

  if (kind == SL_POINT_FINISH && !sl_json_text_equal (field (self, SL_FIELD_BP), "e"))
    kind = SL_POINT_FINISH_AT_NEXT;
  add_point (self, kind, id, &space, read_name (self));
}
