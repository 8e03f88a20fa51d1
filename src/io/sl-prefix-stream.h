#pragma once

#include <gio/gio.h>

/* The start of a stream that has, or may get, more. */

#define SL_TYPE_PREFIX_STREAM (sl_prefix_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlPrefixStream, sl_prefix_stream, SL, PREFIX_STREAM, GFilterInputStream)

/* Up to @length bytes. */
GInputStream *sl_prefix_stream_new (GInputStream *base, guint64 length);

/* All but a last line that has no end yet. */
GInputStream *sl_prefix_stream_new_of_lines (GInputStream *base);

/* The bytes that it has taken from its base. */
guint64 sl_prefix_stream_get_position (SlPrefixStream *stream);
