#include "io/sl-compressor.h"

#include <zstd.h>

#include "base/sl-parallel.h"
#include "io/sl-gzipper.h"

#define BUFFER_SIZE ((gsize) 64 << 10)

struct _SlCompressor
{
  SlOutput *output;
  SlCompression compression;
  SlGzipper *gzip;
  GString *gzipped;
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
  self->gzipped = g_string_new (NULL);
  if (compression == SL_COMPRESSION_ZSTD)
    {
      self->zstd = ZSTD_createCCtx ();
      ZSTD_CCtx_setParameter (self->zstd, ZSTD_c_checksumFlag, 1);
      ZSTD_CCtx_setParameter (self->zstd, ZSTD_c_nbWorkers, (int) sl_parallel_get_width () - 1);
    }
  else if (compression != SL_COMPRESSION_NONE)
    self->gzip = sl_gzipper_new ();
  return self;
}

void
sl_compressor_free (SlCompressor *self)
{
  g_clear_pointer (&self->gzip, sl_gzipper_free);
  g_string_free (self->gzipped, TRUE);
  ZSTD_freeCCtx (self->zstd);
  g_free (self);
}

static gboolean
pass_on_gzipped (SlCompressor *self, GError **error)
{
  const guchar *packed = (const guchar *) self->gzipped->str;
  gsize length = self->gzipped->len;
  g_autofree char *letters = NULL;
  gboolean is_written;

  if (self->compression == SL_COMPRESSION_GZIP_BASE64 && length > 0)
    {
      letters = g_malloc ((length / 3 + 2) * 4);
      length = g_base64_encode_step (packed, length, FALSE, letters, &self->base64_state,
                                     &self->base64_rest);
    }
  is_written =
      sl_output_write (self->output, letters != NULL ? letters : self->gzipped->str, length, error);
  g_string_truncate (self->gzipped, 0);
  return is_written;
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
    {
      sl_gzipper_write (self->gzip, bytes, length, self->gzipped);
      return pass_on_gzipped (self, error);
    }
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

  sl_gzipper_finish (self->gzip, self->gzipped);

  /* Without base64, nothing is left over to encode. */
  return pass_on_gzipped (self, error) &&
         sl_output_write (
             self->output, letters,
             g_base64_encode_close (FALSE, letters, &self->base64_state, &self->base64_rest),
             error);
}
