#include "readers/perfetto/sl-packet-stream.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-parallel.h"
#include "io/sl-codec.h"
#include "io/sl-packer.h"

#define MAX_INFLATED_SIZE ((gsize) 64 << 20)
#define PACKETS_PER_ROUND 32768
#define BLOCKS_PER_ROUND 2
#define LOOK_AHEAD 16
#define MAX_BUFFERS 6 /* in a round */
#define INFLATING_STEP ((gsize) 256 << 10)

/* The file, or the contents of one compressed packet. */
typedef struct
{
  GBytes *bytes;
  SlSlice rest;   /* of those */
  guint64 offset; /* in the file: of the rest, or else of that packet */
  gboolean is_inflated;
  gboolean is_all;
  gboolean is_lost;
  gboolean is_cut;
  guint64 lost_at;
} Run;

/* While one is visited, the next is read. */
typedef struct
{
  SlVector packets;
  GPtrArray *bytes; /* that they lie in */
  guint64 offset;
} Round;

typedef struct
{
  const SlReading *reading;
  const SlPacketVisitor *visitor;
  gpointer data;
  Run file;
  Run inner;
  Round to_read;
  Round to_visit;
  guint64 length;
  gboolean at_end;
  GString *kept; /* packets that are not yet packed */
  SlPacker *packer;
  GError *error;
} Stream;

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

static inline void
advance (Run *run, gsize count)
{
  run->rest = (SlSlice){ run->rest.data + count, run->rest.length - count };
  run->offset += run->is_inflated ? 0 : count;
}

static gboolean
inflate_packet (Stream *self, const SlPacket *packet, guint64 offset, GString *out, GError **error)
{
  SlCodecBuffers buffers = { (guint8 *) packet->payload.data, .in_left = packet->payload.length };
  const SlCodec *codec =
      packet->kind == SL_PACKET_ZLIB ? &sl_codec_zlib : sl_codec_find (buffers.in, buffers.in_left);
  gpointer state = codec != NULL ? codec->begin () : NULL;
  SlCodecStatus status = state != NULL ? SL_CODEC_GOES_ON : SL_CODEC_DAMAGED;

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
      if (state == SL_PACKET_CUT &&
          (!run->is_all || (!run->is_inflated && self->reading->part->document->is_partial)))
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

static void
set_bytes (Stream *self, Run *run, GString *bytes)
{
  g_clear_pointer (&run->bytes, g_bytes_unref);
  run->rest = (SlSlice){ bytes->str, bytes->len };
  run->bytes = g_string_free_to_bytes (bytes);
  g_ptr_array_add (self->to_read.bytes, g_bytes_ref (run->bytes));
}

static gboolean
enter_compressed (Stream *self, const SlPacket *packet)
{
  GString *inflated = g_string_new (NULL);
  gboolean succeeded = inflate_packet (self, packet, self->file.offset, inflated, &self->error);

  set_bytes (self, &self->inner, inflated);
  self->inner.offset = self->file.offset;
  return succeeded;
}

/* It reads at least as much as is left, so that a long packet is not copied again and again. */
static gboolean
read_more (Stream *self)
{
  SlSlice rest = self->file.rest;
  gsize size = MAX (self->reading->block_size, rest.length);
  GString *bytes = g_string_append_len (g_string_sized_new (rest.length + size), rest.data,
                                        (gssize) rest.length);
  gsize count = 0;
  gboolean succeeded = sl_input_read (self->reading->input, bytes->str + rest.length, size, &count,
                                      self->reading->job, &self->error);

  set_bytes (self, &self->file, g_string_set_size (bytes, rest.length + count));
  self->file.is_all = count < size;
  return succeeded;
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
note (Stream *self, SlFoundPacket *found, const Run *run)
{
  found->file_offset = run->offset;
  if (found->packet.kind == SL_PACKET_EVENT)
    sl_event_outline_parse (&found->event, found->packet.payload);
  self->to_read.packets.len++;
  self->length += found->packet.size;
  if (self->packer != NULL &&
      g_string_append_len (self->kept, found->packet.start, found->packet.size)->len >=
          self->reading->block_size)
    pack (self);
}

/* FALSE once the round is to end. */
static inline gboolean
read_packet (Stream *self)
{
  SlFoundPacket *found =
      &sl_vector_at (&self->to_read.packets, SlFoundPacket, self->to_read.packets.len);
  Run *run = self->inner.rest.length > 0 || self->inner.is_lost ? &self->inner : &self->file;
  gboolean goes_on = TRUE;

  /* The other thread has read this memory last. */
  __builtin_prefetch (found + LOOK_AHEAD, 1);
  __builtin_prefetch ((char *) (found + LOOK_AHEAD) + sizeof *found / 2, 1);
  if (G_UNLIKELY (!take_packet (self, run, &found->packet)))
    {
      self->at_end = run == &self->file && run->is_all;
      return run != &self->file ||
             (!self->at_end && self->to_read.bytes->len < MAX_BUFFERS && read_more (self));
    }
  if (G_LIKELY (!is_compressed (&found->packet)))
    note (self, found, run);
  else if (run->is_inflated)
    report (self, _ ("skipped a compressed packet inside another"), run->offset);
  else
    goes_on = enter_compressed (self, &found->packet) && self->to_read.bytes->len < MAX_BUFFERS;
  advance (run, found->packet.size);
  return goes_on;
}

static void
read_round (Stream *self)
{
  Round *round = &self->to_read;

  g_ptr_array_set_size (round->bytes, 0);
  g_ptr_array_add (round->bytes, g_bytes_ref (self->file.bytes));
  g_ptr_array_add (round->bytes, g_bytes_ref (self->inner.bytes));
  round->packets.len = 0;
  round->offset = self->length;
  sl_vector_reserve (&round->packets, sizeof (SlFoundPacket), PACKETS_PER_ROUND + LOOK_AHEAD + 1);
  while (!self->at_end && round->packets.len < PACKETS_PER_ROUND &&
         self->length - round->offset < BLOCKS_PER_ROUND * self->reading->block_size &&
         read_packet (self))
    continue;
  if (self->at_end)
    pack (self);
}

static void
run_task (gsize index, guint worker, gpointer data)
{
  Stream *self = data;

  if (index == 0)
    self->visitor->visit (self->to_visit.packets.data, self->to_visit.packets.len,
                          self->to_visit.offset, self->data);
  else
    read_round (self);
}

static gboolean
run_rounds (Stream *self, GError **error)
{
  while (!self->at_end || self->to_read.packets.len > 0)
    {
      Round read = self->to_read;

      self->to_read = self->to_visit;
      self->to_visit = read;
      sl_parallel_for (2, run_task, self);
      self->reading->part->length = self->length;
      if (self->error != NULL)
        {
          g_propagate_error (error, self->error);
          return FALSE;
        }
      if (!self->visitor->check (self->data, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sl_packet_stream_read (const SlReading *reading,
                       const SlPacketVisitor *visitor,
                       gpointer data,
                       GError **error)
{
  g_autoptr (GString) kept = g_string_new (NULL);
  g_autoptr (SlPacker) packer = reading->kept_text != NULL ? sl_packer_new () : NULL;
  g_autoptr (GPtrArray) one = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) other = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  Stream self = { reading,
                  visitor,
                  data,
                  .file = { .bytes = g_bytes_new (NULL, 0) },
                  .inner = { g_bytes_new (NULL, 0), .is_inflated = TRUE, .is_all = TRUE },
                  .to_read.bytes = one,
                  .to_visit.bytes = other,
                  .kept = kept,
                  .packer = packer };
  gboolean succeeded = run_rounds (&self, error);

  g_bytes_unref (self.file.bytes);
  g_bytes_unref (self.inner.bytes);
  sl_vector_clear (&self.to_read.packets);
  sl_vector_clear (&self.to_visit.packets);
  return succeeded;
}
