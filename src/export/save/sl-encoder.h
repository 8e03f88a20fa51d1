#pragma once

#include "export/sl-output.h"

/* Compresses one stream of bytes on its way to an output. */
typedef struct _SlEncoder SlEncoder;

typedef enum
{
  SL_ENCODING_PLAIN,
  SL_ENCODING_GZIP,
  SL_ENCODING_ZSTD,
  SL_ENCODING_GZIP_BASE64, /* one line, without its end */
} SlEncoding;

SlEncoder *sl_encoder_new (SlOutput *output, SlEncoding encoding);
void sl_encoder_free (SlEncoder *encoder);
gboolean sl_encoder_write (SlEncoder *encoder, const char *bytes, gsize length, GError **error);
gboolean sl_encoder_finish (SlEncoder *encoder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlEncoder, sl_encoder_free)
