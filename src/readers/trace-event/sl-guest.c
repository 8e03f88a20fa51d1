#include "readers/trace-event/sl-guest.h"

#include "base/sl-memory.h"
#include "readers/trace-event/sl-decoder.h"
#include "readers/trace-event/sl-origin.h"
#include "readers/trace-event/sl-trace-json.h"

static void
read_origin (SlGuest *self)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (SlMember));
  SlPart part = { .members = g_array_append_vals (members, self->batch.members.data,
                                                  (guint) self->batch.members.len) };

  sl_origin_read (&part);
  self->has_origin = part.has_origin;
  self->origin = part.origin;
}

SlGuest *
sl_guest_decode (SlInput *input,
                 const SlTables *tables,
                 SlPlacement placement,
                 gboolean keeps_text,
                 GError **error)
{
  SlDecodeContext context = {
    tables, sl_input_get_name (input), placement.group, sl_unit_get_scale (SL_UNIT_US),
    TRUE,   .host = placement.host
  };
  g_autoptr (GString) text = g_string_new (NULL);
  SlScanState state = { 0 };
  SlDecoder *decoder;
  SlGuest *self;

  if (!sl_input_read_all (input, text, sl_memory_get_limit () / 4, NULL, error))
    return NULL;
  self = g_new0 (SlGuest, 1);
  self->document = sl_document_new (context.file, &sl_reader_json);
  self->placement = placement;
  self->length = text->len;
  sl_input_report (input, self->document->problems);
  decoder = sl_decoder_new (&context, TRUE);
  sl_decoder_run (decoder, &state, sl_json_pad_string (text), TRUE, 0, &self->batch);
  sl_decoder_free (decoder);
  read_origin (self);
  if (keeps_text)
    self->document->text = sl_text_new_from (text->str, text->len);
  return self;
}

void
sl_guest_free (SlGuest *self)
{
  sl_document_unref (self->document);
  sl_batch_clear (&self->batch);
  g_free (self);
}

static int
count_opened (const SlMark *mark)
{
  return mark->kind == SL_MARK_END ? -1 : mark->kind != SL_MARK_STEP;
}

gboolean
sl_guest_is_closed (const SlGuest *self)
{
  gint64 n_marks = 0;
  gint64 n_asyncs = 0;

  for (gsize i = 0; i < self->batch.marks.len; i++)
    n_marks += count_opened (&sl_vector_at (&self->batch.marks, SlLaneMark, i).mark);
  for (gsize i = 0; i < self->batch.asyncs.len; i++)
    n_asyncs += count_opened (&sl_vector_at (&self->batch.asyncs, SlAsyncMark, i).mark);
  return n_marks == 0 && n_asyncs == 0;
}

#define MOVE_SOURCES(vector, Type, member, distance)                                               \
  for (gsize i = 0; i < (vector).len; i++)                                                         \
  sl_vector_at (&(vector), Type, i).member += (distance)

gboolean
sl_guest_add (SlGuest *self, SlBuilder *builder, GError **error)
{
  SlPart *part = sl_builder_begin_part (builder, self->document, &self->placement);
  SlBatch *batch = &self->batch;

  MOVE_SOURCES (batch->spans, SlRawSpan, source, part->source);
  MOVE_SOURCES (batch->marks, SlLaneMark, mark.source, part->source);
  MOVE_SOURCES (batch->asyncs, SlAsyncMark, mark.source, part->source);
  MOVE_SOURCES (batch->points, SlFlowPoint, source, part->source);
  MOVE_SOURCES (batch->samples, SlSeriesSample, sample.source, part->source);
  MOVE_SOURCES (batch->correlations, SlCorrelation, source, part->source);
  part->length = self->length;
  part->scale = sl_unit_get_scale (SL_UNIT_US);
  part->has_origin = self->has_origin;
  part->origin = self->origin;
  return sl_builder_add_batch (builder, batch, error);
}
