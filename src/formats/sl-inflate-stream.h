#pragma once

#include <gio/gio.h>

/* Unpacks gzip or zstd with any number of members. Damage ends the stream early, after everything
 * before it was delivered. That is why it calls zlib itself: GZlibDecompressor drops the output of
 * the call that fails. */
#define SL_TYPE_INFLATE_STREAM (sl_inflate_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlInflateStream, sl_inflate_stream, SL, INFLATE_STREAM, GFilterInputStream)

/* NULL if @head, the first bytes of @base, is neither format. */
GInputStream *sl_inflate_stream_new (GInputStream *base, const guint8 *head, gsize length);

/* A message for the user if the stream ended early, else NULL. */
const char *sl_inflate_stream_get_damage (SlInflateStream *stream);
