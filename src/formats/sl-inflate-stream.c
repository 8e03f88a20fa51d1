#include "formats/sl-inflate-stream.h"

#include <glib/gi18n.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define BUFFER_SIZE ((gsize) 128 << 10)
#define GZIP_ONLY 16
#define MAX_ZSTD_WINDOW_BITS 31

struct _SlInflateStream
{
  GFilterInputStream parent_instance;

  ZSTD_DStream *zstd; /* NULL for gzip */
  z_stream gzip;
  guint8 *buffer;
  gsize position;
  gsize filled;
  gboolean between_members;
  gboolean finished;
  const char *damage;
};

G_DEFINE_FINAL_TYPE (SlInflateStream, sl_inflate_stream, G_TYPE_FILTER_INPUT_STREAM)

static void
stop_at_damage (SlInflateStream *self)
{
  self->finished = TRUE;
  self->damage = _ ("the compressed data is damaged; read it as far as possible");
}

static gsize
inflate_gzip (SlInflateStream *self, void *out, gsize size)
{
  z_stream *gzip = &self->gzip;
  int status;

  /* Tape and block devices pad a file with zeros. */
  while (self->between_members && self->position < self->filled &&
         self->buffer[self->position] == 0)
    self->position++;
  if (self->between_members && self->position == self->filled)
    return 0;

  gzip->next_in = self->buffer + self->position;
  gzip->avail_in = (uInt) (self->filled - self->position);
  gzip->next_out = out;
  gzip->avail_out = (uInt) MIN (size, G_MAXINT);
  status = inflate (gzip, Z_NO_FLUSH);
  self->position = self->filled - gzip->avail_in;
  size = (gsize) (gzip->next_out - (guint8 *) out);
  self->between_members = status == Z_STREAM_END;
  if (status == Z_STREAM_END)
    inflateReset (gzip);
  else if (status != Z_OK && status != Z_BUF_ERROR)
    stop_at_damage (self);
  return size;
}

/* zstd, too, forgets the output of a call that fails, so each call gets one block at most. */
static gsize
inflate_zstd (SlInflateStream *self, void *out, gsize size)
{
  ZSTD_outBuffer output = { out, size, 0 };
  ZSTD_inBuffer nothing = { self->buffer, 0, 0 };
  gsize wanted;

  if (self->between_members && self->position == self->filled)
    return 0;
  wanted = ZSTD_decompressStream (self->zstd, &output, &nothing);
  if (!ZSTD_isError (wanted) && wanted > 0 && output.pos == 0)
    {
      ZSTD_inBuffer input = { self->buffer, MIN (self->filled, self->position + wanted),
                              self->position };

      wanted = ZSTD_decompressStream (self->zstd, &output, &input);
      self->position = input.pos;
    }
  self->between_members = wanted == 0;
  if (ZSTD_isError (wanted))
    stop_at_damage (self);
  return output.pos;
}

static gssize
sl_inflate_stream_read (GInputStream *stream,
                        void *out,
                        gsize size,
                        GCancellable *cancellable,
                        GError **error)
{
  SlInflateStream *self = SL_INFLATE_STREAM (stream);
  GInputStream *base = g_filter_input_stream_get_base_stream (G_FILTER_INPUT_STREAM (self));

  while (!self->finished)
    {
      gsize written = (self->zstd != NULL ? inflate_zstd : inflate_gzip) (self, out, size);
      gssize count;

      if (written > 0)
        return (gssize) written;
      if (self->position < self->filled || self->finished)
        continue;
      count = g_input_stream_read (base, self->buffer, BUFFER_SIZE, cancellable, error);
      if (count < 0)
        return -1;
      self->position = 0;
      self->filled = (gsize) count;
      self->finished = count == 0;
      if (self->finished && !self->between_members)
        self->damage = _ ("the compressed data is cut off; read it as far as it goes");
    }
  return 0;
}

static void
sl_inflate_stream_finalize (GObject *object)
{
  SlInflateStream *self = SL_INFLATE_STREAM (object);

  if (self->zstd != NULL)
    ZSTD_freeDStream (self->zstd);
  else
    inflateEnd (&self->gzip);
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
  self->buffer = g_malloc (BUFFER_SIZE);
}

static gboolean
is_zstd (const guint8 *head, gsize length)
{
  guint32 magic = 0;

  if (length >= sizeof magic)
    memcpy (&magic, head, sizeof magic);
  magic = GUINT32_FROM_LE (magic);
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

GInputStream *
sl_inflate_stream_new (GInputStream *base, const guint8 *head, gsize length)
{
  gboolean is_gzip = length >= 2 && head[0] == 0x1f && head[1] == 0x8b;
  SlInflateStream *self;

  if (!is_gzip && !is_zstd (head, length))
    return NULL;
  self = g_object_new (SL_TYPE_INFLATE_STREAM, "base-stream", base, NULL);
  self->between_members = TRUE;
  if (is_gzip)
    inflateInit2 (&self->gzip, MAX_WBITS + GZIP_ONLY);
  else
    {
      self->zstd = ZSTD_createDStream ();
      ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax, MAX_ZSTD_WINDOW_BITS);
    }
  return G_INPUT_STREAM (self);
}

const char *
sl_inflate_stream_get_damage (SlInflateStream *self)
{
  return self->damage;
}
