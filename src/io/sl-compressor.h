#pragma once

#include "io/sl-output.h"

/* Compresses one stream of bytes on its way to an output. */
typedef struct _SlCompressor SlCompressor;

typedef enum
{
  SL_COMPRESSION_NONE,
  SL_COMPRESSION_GZIP,
  SL_COMPRESSION_ZSTD,
  SL_COMPRESSION_GZIP_BASE64, /* one line, without its end */
} SlCompression;

SlCompressor *sl_compressor_new (SlOutput *output, SlCompression compression);
void sl_compressor_free (SlCompressor *compressor);
gboolean sl_compressor_write (SlCompressor *compressor,
                              const char *bytes,
                              gsize length,
                              GError **error);
gboolean sl_compressor_finish (SlCompressor *compressor, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlCompressor, sl_compressor_free)
