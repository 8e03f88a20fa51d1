#include "io/sl-compressor.h"

#include <zstd.h>

#include "base/sl-parallel.h"

#define BUFFER_SIZE ((gsize) 64 << 10)

struct _SlCompressor
{
  SlOutput *output;
  SlCompression compression;
  GOutputStream *gzip;
  GMemoryOutputStream *gzipped; /* emptied after each write, so that freeing writes nothing */
  ZSTD_CCtx *zstd;
  int base64_state;
  int base64_rest;
};

SlCompressor *
sl_compressor_new (SlOutput *output, SlCompression compression)
{
  SlCompressor *self = g_new0 (SlCompressor, 1);

  self->output = output;
  self->compression = compression;
  if (compression == SL_COMPRESSION_ZSTD)
    {
      self->zstd = ZSTD_createCCtx ();
      ZSTD_CCtx_setParameter (self->zstd, ZSTD_c_checksumFlag, 1);
      ZSTD_CCtx_setParameter (self->zstd, ZSTD_c_nbWorkers, (int) sl_parallel_get_width () - 1);
    }
  else if (compression != SL_COMPRESSION_NONE)
    {
      g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);

      self->gzipped = G_MEMORY_OUTPUT_STREAM (g_memory_output_stream_new_resizable ());
      self->gzip =
          g_converter_output_stream_new (G_OUTPUT_STREAM (self->gzipped), G_CONVERTER (zlib));
    }
  return self;
}

void
sl_compressor_free (SlCompressor *self)
{
  g_clear_object (&self->gzip);
  g_clear_object (&self->gzipped);
  ZSTD_freeCCtx (self->zstd);
  g_free (self);
}

static gboolean
pass_on_gzipped (SlCompressor *self, GError **error)
{
  const guchar *packed = g_memory_output_stream_get_data (self->gzipped);
  gsize length = (gsize) g_seekable_tell (G_SEEKABLE (self->gzipped));
  g_autofree char *letters = NULL;

  g_seekable_seek (G_SEEKABLE (self->gzipped), 0, G_SEEK_SET, NULL, NULL);
  if (self->compression != SL_COMPRESSION_GZIP_BASE64 || length == 0)
    return sl_output_write (self->output, packed, length, error);
  letters = g_malloc ((length / 3 + 2) * 4);
  length = g_base64_encode_step (packed, length, FALSE, letters, &self->base64_state,
                                 &self->base64_rest);
  return sl_output_write (self->output, letters, length, error);
}

/* In pieces, because the stream holds all that it is given at once. */
static gboolean
write_gzip (SlCompressor *self, const char *bytes, gsize length, GError **error)
{
  for (gsize at = 0; at < length; at += BUFFER_SIZE)
    if (!g_output_stream_write_all (self->gzip, bytes + at, MIN (length - at, BUFFER_SIZE), NULL,
                                    NULL, error) ||
        !pass_on_gzipped (self, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_zstd (SlCompressor *self, const char *bytes, gsize length, gboolean last, GError **error)
{
  ZSTD_inBuffer in = { bytes, length, 0 };
  gsize pending = 1;
  char packed[BUFFER_SIZE];

  while (last ? pending > 0 : in.pos < in.size)
    {
      ZSTD_outBuffer out = { packed, BUFFER_SIZE, 0 };

      pending = ZSTD_compressStream2 (self->zstd, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError (pending))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "zstd: %s",
                       ZSTD_getErrorName (pending));
          return FALSE;
        }
      if (!sl_output_write (self->output, packed, out.pos, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sl_compressor_write (SlCompressor *self, const char *bytes, gsize length, GError **error)
{
  if (self->gzip != NULL)
    return write_gzip (self, bytes, length, error);
  if (self->zstd != NULL)
    return write_zstd (self, bytes, length, FALSE, error);
  return sl_output_write (self->output, bytes, length, error);
}

gboolean
sl_compressor_finish (SlCompressor *self, GError **error)
{
  char letters[5];

  if (self->gzip == NULL)
    return self->zstd == NULL || write_zstd (self, "", 0, TRUE, error);

  /* Without base64, nothing is left over to encode. */
  return g_output_stream_close (self->gzip, NULL, error) && pass_on_gzipped (self, error) &&
         sl_output_write (
             self->output, letters,
             g_base64_encode_close (FALSE, letters, &self->base64_state, &self->base64_rest),
             error);
}
