#include "readers/perfetto/sl-packet-stream.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "io/sl-codec.h"
#include "io/sl-packer.h"

#define MAX_INFLATED_SIZE ((gsize) 64 << 20)
#define INFLATING_STEP ((gsize) 256 << 10)

typedef struct
{
  const SlReading *reading;
  const SlPacketVisitor *visitor;
  gpointer data;
  GString *kept; /* packets that are not yet packed */
  SlPacker *packer;
  GString *inflated;
} Stream;

/* The file, or the contents of one compressed packet. */
typedef struct
{
  SlSlice rest;
  guint64 offset; /* in the file: of the rest, or else of that packet */
  gboolean is_inflated;
  gboolean is_all;
  gboolean is_lost;
  gboolean is_cut;
  guint64 lost_at;
} Run;

void
sl_problems_add_at_byte (SlProblems *problems,
                         const char *file,
                         const char *message,
                         guint64 offset)
{
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, offset);
  g_autofree char *place = g_strdup_printf (_ ("byte %s"), number);

  sl_problems_add_loss (problems, file, message, &(SlPlace){ .excerpt = place }, 1);
}

static void
report (Stream *self, const char *message, guint64 offset)
{
  SlDocument *document = self->reading->part->document;

  sl_problems_add_at_byte (document->problems, document->name, message, offset);
}

static void
pack (Stream *self)
{
  if (self->kept->len > 0)
    sl_text_append (self->reading->kept_text,
                    sl_packer_pack (self->packer, self->kept->str, self->kept->len),
                    self->kept->len);
  g_string_truncate (self->kept, 0);
}

static inline void
deliver (Stream *self, const SlPacket *packet, const Run *run)
{
  SlPart *part = self->reading->part;

  self->visitor->packet (packet, part->length, run->offset, self->data);
  part->length += packet->size;
  if (self->reading->kept_text == NULL)
    return;
  g_string_append_len (self->kept, run->rest.data, (gssize) packet->size);
  if (self->kept->len >= self->reading->block_size)
    pack (self);
}

static inline void
advance (Run *run, gsize count)
{
  run->rest = (SlSlice){ run->rest.data + count, run->rest.length - count };
  run->offset += run->is_inflated ? 0 : count;
}

static gboolean
inflate_packet (Stream *self, const SlPacket *packet, guint64 offset, GError **error)
{
  SlCodecBuffers buffers = { (guint8 *) packet->payload.data, .in_left = packet->payload.length };
  const SlCodec *codec =
      packet->kind == SL_PACKET_ZLIB ? &sl_codec_zlib : sl_codec_find (buffers.in, buffers.in_left);
  gpointer state = codec != NULL ? codec->begin () : NULL;
  SlCodecStatus status = state != NULL ? SL_CODEC_GOES_ON : SL_CODEC_DAMAGED;
  GString *out = g_string_truncate (self->inflated, 0);
  g_autofree char *number = NULL;

  while (status == SL_CODEC_GOES_ON && out->len <= MAX_INFLATED_SIZE)
    {
      gsize in_left = buffers.in_left;

      g_string_set_size (out, out->len + INFLATING_STEP);
      buffers.out = (guint8 *) out->str + out->len - INFLATING_STEP;
      buffers.out_left = INFLATING_STEP;
      status = codec->step (state, &buffers);
      g_string_truncate (out, out->len - buffers.out_left);
      if (status == SL_CODEC_GOES_ON && in_left == buffers.in_left &&
          buffers.out_left == INFLATING_STEP)
        status = SL_CODEC_DAMAGED;
    }
  if (state != NULL)
    codec->end (state);
  if (out->len <= MAX_INFLATED_SIZE)
    {
      if (status != SL_CODEC_ENDED)
        report (self, _ ("a compressed packet is cut off or damaged, so part of it is lost"),
                offset);
      return TRUE;
    }
  number = g_strdup_printf ("%" G_GUINT64_FORMAT, offset);
  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
               _ ("%s: the compressed packet at byte %s unpacks to over the limit of 64 MB"),
               self->reading->part->document->name, number);
  return FALSE;
}

/* FALSE if it needs more bytes, or there are none. */
static gboolean
recover (Stream *self, Run *run)
{
  gboolean is_found;

  advance (run, (gsize) (sl_packet_find (run->rest, run->is_all, &is_found) - run->rest.data));
  if (!is_found && !run->is_all)
    return FALSE;
  run->is_lost = FALSE;
  report (self,
          run->is_cut && !is_found
              ? _ ("the trace is cut off within a packet, which is lost")
              : _ ("skipped bytes that are not a whole packet of at most 256 MB. Names and times "
                   "that depend on it may be wrong"),
          run->lost_at);
  return is_found;
}

/* FALSE if it needs more bytes, or there are none. */
static inline gboolean
take_packet (Stream *self, Run *run, SlPacket *packet)
{
  while (G_LIKELY (!run->is_lost) ? run->rest.length > 0 : recover (self, run))
    {
      SlPacketState state = sl_packet_parse (packet, run->rest);

      if (G_LIKELY (state == SL_PACKET_WHOLE))
        return TRUE;
      if (state == SL_PACKET_CUT && !run->is_all)
        return FALSE;
      run->is_lost = TRUE;
      run->is_cut = state == SL_PACKET_CUT;
      run->lost_at = run->offset;
      advance (run, 1);
    }
  return FALSE;
}

static gboolean
is_compressed (const SlPacket *packet)
{
  return packet->kind == SL_PACKET_ZLIB || packet->kind == SL_PACKET_ZSTD;
}

static gboolean
read_compressed (Stream *self, const SlPacket *outer, guint64 offset, GError **error)
{
  Run run = { .offset = offset, .is_inflated = TRUE, .is_all = TRUE };

  if (!inflate_packet (self, outer, offset, error))
    return FALSE;
  run.rest = (SlSlice){ self->inflated->str, self->inflated->len };
  for (SlPacket packet; take_packet (self, &run, &packet); advance (&run, packet.size))
    if (is_compressed (&packet))
      report (self, _ ("skipped a compressed packet inside another"), offset);
    else
      deliver (self, &packet, &run);
  return sl_job_check (self->reading->job, error) && self->visitor->check (self->data, error);
}

static gboolean
read_more (Stream *self, Run *run, GString *buffer, GError **error)
{
  const SlReading *reading = self->reading;
  gsize count;

  /* Moving the rest each time would be quadratic behind a wrong length. */
  if (run->rest.length <= buffer->len / 2)
    g_string_erase (buffer, 0, (gssize) (buffer->len - run->rest.length));
  g_string_set_size (buffer, buffer->len + reading->block_size);
  if (!sl_input_read (reading->input, buffer->str + buffer->len - reading->block_size,
                      reading->block_size, &count, reading->job, error))
    return FALSE;
  g_string_truncate (buffer, buffer->len - reading->block_size + count);
  run->rest.length += count;
  run->rest.data = buffer->str + buffer->len - run->rest.length;
  run->is_all = count < reading->block_size;
  return self->visitor->check (self->data, error);
}

gboolean
sl_packet_stream_read (const SlReading *reading,
                       const SlPacketVisitor *visitor,
                       gpointer data,
                       GError **error)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  g_autoptr (GString) kept = g_string_new (NULL);
  g_autoptr (GString) inflated = g_string_new (NULL);
  g_autoptr (SlPacker) packer = reading->kept_text != NULL ? sl_packer_new () : NULL;
  Stream self = { reading, visitor, data, kept, packer, inflated };
  Run run = { 0 };

  while (!run.is_all)
    {
      if (!read_more (&self, &run, buffer, error))
        return FALSE;
      for (SlPacket packet; take_packet (&self, &run, &packet); advance (&run, packet.size))
        if (G_LIKELY (!is_compressed (&packet)))
          deliver (&self, &packet, &run);
        else if (!read_compressed (&self, &packet, run.offset, error))
          return FALSE;
    }
  pack (&self);
  return TRUE;
}
