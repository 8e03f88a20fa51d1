#include "io/sl-inflate-stream.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-error.h"
#include "io/sl-codec.h"

#define BUFFER_SIZE ((gsize) 128 << 10)

/* ISA-L forgets the flags of a gzip header that it gets in two pieces. */
#define HEADER_SIZE ((gsize) 4 << 10)

struct _SlInflateStream
{
  GFilterInputStream parent_instance;

  const SlCodec *codec;
  guint8 magic[SL_CODEC_MAGIC_SIZE]; /* of the first member */
  gpointer member;                   /* the codec's state; NULL between members */
  guint8 *buffer;
  SlCodecBuffers at;
  guint64 packed_length;
  gboolean base_ended;
  gboolean finished;
  gboolean has_other_bytes;
  gboolean is_cut;
  gboolean is_damaged;
};

G_DEFINE_FINAL_TYPE (SlInflateStream, sl_inflate_stream, G_TYPE_FILTER_INPUT_STREAM)

static gboolean
refill (SlInflateStream *self, GCancellable *cancellable, GError **error)
{
  GInputStream *base = g_filter_input_stream_get_base_stream (G_FILTER_INPUT_STREAM (self));
  gsize kept = self->at.in_left;
  gssize count;

  self->at.in = memmove (self->buffer, self->at.in, kept);
  count = g_input_stream_read (base, self->buffer + kept, BUFFER_SIZE - kept, cancellable, error);
  if (count < 0)
    return FALSE;
  self->at.in_left += (gsize) count;
  self->packed_length += (guint64) count;
  self->base_ended = count == 0;
  return TRUE;
}

static gboolean
refuse_for_memory (GError **error)
{
  g_set_error_literal (error, SL_ERROR, SL_ERROR_LIMIT,
                       _ ("there is not enough memory to unpack it"));
  return FALSE;
}

static gboolean
find_member (SlInflateStream *self, GCancellable *cancellable, GError **error)
{
  SlCodecBuffers *at = &self->at;

  /* Tape and block devices pad a file with zeros, and scripts add a line end. */
  for (; at->in_left > 0 && (*at->in == 0 || g_ascii_isspace (*at->in)); at->in_left--)
    at->in++;
  if (at->in_left < HEADER_SIZE && !self->base_ended)
    return refill (self, cancellable, error);
  if (self->codec->starts_member (at->in, at->in_left))
    return (self->member = self->codec->begin ()) != NULL || refuse_for_memory (error);
  self->finished = TRUE;
  if (at->in_left == 0 || self->codec->has_trailer)
    return TRUE;
  self->is_cut = at->in_left < sizeof self->magic && memcmp (at->in, self->magic, at->in_left) == 0;
  self->has_other_bytes = !self->is_cut;
  return TRUE;
}

static gboolean
unpack (SlInflateStream *self, GCancellable *cancellable, GError **error)
{
  const guint8 *out = self->at.out;
  SlCodecStatus status = self->codec->step (self->member, &self->at);

  if (status == SL_CODEC_OUT_OF_MEMORY)
    return refuse_for_memory (error);
  if (status == SL_CODEC_ENDED)
    g_clear_pointer (&self->member, self->codec->end);
  else if (status == SL_CODEC_DAMAGED)
    self->is_damaged = TRUE;
  else if (self->at.out == out && self->at.in_left == 0)
    {
      if (!self->base_ended)
        return refill (self, cancellable, error);
      self->is_cut = TRUE;
    }
  self->finished = self->is_cut || self->is_damaged;
  return TRUE;
}

static gssize
sl_inflate_stream_read (GInputStream *stream,
                        void *out,
                        gsize size,
                        GCancellable *cancellable,
                        GError **error)
{
  SlInflateStream *self = SL_INFLATE_STREAM (stream);

  self->at.out = out;
  self->at.out_left = MIN (size, G_MAXINT);
  while (!self->finished && self->at.out == out)
    if (!(self->member != NULL ? unpack : find_member) (self, cancellable, error))
      return -1;
  return self->at.out - (guint8 *) out;
}

static void
sl_inflate_stream_finalize (GObject *object)
{
  SlInflateStream *self = SL_INFLATE_STREAM (object);

  g_clear_pointer (&self->member, self->codec->end);
  g_free (self->buffer);
  G_OBJECT_CLASS (sl_inflate_stream_parent_class)->finalize (object);
}

static void
sl_inflate_stream_class_init (SlInflateStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_inflate_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sl_inflate_stream_read;
}

static void
sl_inflate_stream_init (SlInflateStream *self)
{
  self->at.in = self->buffer = g_malloc (BUFFER_SIZE);
}

GInputStream *
sl_inflate_stream_new (GInputStream *base, const guint8 *head, gsize length)
{
  const SlCodec *codec = sl_codec_find (head, length);
  SlInflateStream *self;

  if (codec == NULL)
    return NULL;
  self = g_object_new (SL_TYPE_INFLATE_STREAM, "base-stream", base, NULL);
  self->codec = codec;
  memcpy (self->magic, head, MIN (length, sizeof self->magic));
  return G_INPUT_STREAM (self);
}

guint64
sl_inflate_stream_get_packed_length (SlInflateStream *self)
{
  return self->packed_length;
}

void
sl_inflate_stream_report (SlInflateStream *self,
                          const char *file,
                          gboolean may_be_cut,
                          SlProblems *problems)
{
  if (self->is_damaged || (self->is_cut && !may_be_cut))
    sl_problems_add_loss (problems, file,
                          self->is_damaged
                              ? _ ("the compressed data is damaged; read it as far as possible")
                              : _ ("the compressed data is cut off; read it as far as it goes"),
                          NULL, 1);
  if (self->has_other_bytes)
    sl_problems_add (problems, file,
                     _ ("ignored other bytes after the end of the compressed data, which is whole"),
                     NULL, 1);
}
