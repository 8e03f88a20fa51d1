#include "io/sl-compressor.h"

#include <zstd.h>

#include "base/sl-parallel.h"

#define BUFFER_SIZE ((gsize) 64 << 10)

struct _SlCompressor
{
  SlOutput *output;
  SlCompression compression;
  GConverter *gzip;
  ZSTD_CCtx *zstd;
  int base64_state;
  int base64_rest;
  guint8 packed[BUFFER_SIZE];
  char letters[2 * BUFFER_SIZE];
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
    self->gzip = G_CONVERTER (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1));
  return self;
}

void
sl_compressor_free (SlCompressor *self)
{
  g_clear_object (&self->gzip);
  ZSTD_freeCCtx (self->zstd);
  g_free (self);
}

static gboolean
write_packed (SlCompressor *self, gsize length, GError **error)
{
  if (self->compression != SL_COMPRESSION_GZIP_BASE64)
    return sl_output_write (self->output, self->packed, length, error);
  length = g_base64_encode_step (self->packed, length, FALSE, self->letters, &self->base64_state,
                                 &self->base64_rest);
  return sl_output_write (self->output, self->letters, length, error);
}

static gboolean
write_gzip (SlCompressor *self, const char *bytes, gsize length, gboolean last, GError **error)
{
  GConverterResult result = G_CONVERTER_CONVERTED;

  while (last ? result != G_CONVERTER_FINISHED : length > 0)
    {
      gsize n_read;
      gsize n_written;

      result =
          g_converter_convert (self->gzip, bytes, MIN (length, G_MAXINT), self->packed, BUFFER_SIZE,
                               last ? G_CONVERTER_INPUT_AT_END : 0, &n_read, &n_written, error);
      if (result == G_CONVERTER_ERROR || !write_packed (self, n_written, error))
        return FALSE;
      bytes += n_read;
      length -= n_read;
    }
  return TRUE;
}

static gboolean
write_zstd (SlCompressor *self, const char *bytes, gsize length, gboolean last, GError **error)
{
  ZSTD_inBuffer in = { bytes, length, 0 };
  gsize pending = 1;

  while (last ? pending > 0 : in.pos < in.size)
    {
      ZSTD_outBuffer out = { self->packed, BUFFER_SIZE, 0 };

      pending = ZSTD_compressStream2 (self->zstd, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError (pending))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "zstd: %s",
                       ZSTD_getErrorName (pending));
          return FALSE;
        }
      if (!write_packed (self, out.pos, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
encode (SlCompressor *self, const char *bytes, gsize length, gboolean last, GError **error)
{
  if (self->gzip != NULL)
    return write_gzip (self, bytes, length, last, error);
  if (self->zstd != NULL)
    return write_zstd (self, bytes, length, last, error);
  return sl_output_write (self->output, bytes, length, error);
}

gboolean
sl_compressor_write (SlCompressor *self, const char *bytes, gsize length, GError **error)
{
  return encode (self, bytes, length, FALSE, error);
}

gboolean
sl_compressor_finish (SlCompressor *self, GError **error)
{
  gsize length;

  if (!encode (self, "", 0, TRUE, error))
    return FALSE;
  if (self->compression != SL_COMPRESSION_GZIP_BASE64)
    return TRUE;
  length = g_base64_encode_close (FALSE, self->letters, &self->base64_state, &self->base64_rest);
  return sl_output_write (self->output, self->letters, length, error);
}
