#pragma once

#include <glib.h>

/* One kind of compression. Each calls its library itself, because GZlibDecompressor and
 * libarchive's filters drop the output of the call that meets damage. */

#define SL_CODEC_MAGIC_SIZE 10

typedef enum
{
  SL_CODEC_GOES_ON,
  SL_CODEC_ENDED, /* a member did */
  SL_CODEC_DAMAGED,
  SL_CODEC_OUT_OF_MEMORY,
} SlCodecStatus;

/* A step moves both pointers past what it used. Neither size is above G_MAXINT. */
typedef struct
{
  guint8 *in;
  gsize in_left;
  guint8 *out;
  gsize out_left;
} SlCodecBuffers;

typedef struct
{
  gboolean (*starts_member) (const guint8 *head, gsize length);

  /* The state for one member, or NULL without memory. */
  gpointer (*begin) (void);
  SlCodecStatus (*step) (gpointer state, SlCodecBuffers *buffers);
  GDestroyNotify end;
  gboolean has_trailer; /* other bytes after its end are normal */
} SlCodec;

/* gzip, zstd, xz, bzip2 or atrace -z, by the first bytes. NULL for anything else. */
const SlCodec *sl_codec_find (const guint8 *head, gsize length);

/* Its first bytes are too common to tell it by. */
extern const SlCodec sl_codec_zlib;
