#pragma once

#include <gio/gio.h>

#include "base/sl-problems.h"

/* Unpacks compressed data with any number of members. Damage ends the stream early, after
 * everything before it was delivered. */
#define SL_TYPE_INFLATE_STREAM (sl_inflate_stream_get_type ())
G_DECLARE_FINAL_TYPE (SlInflateStream, sl_inflate_stream, SL, INFLATE_STREAM, GFilterInputStream)

/* NULL if @head, the first bytes of @base, is not compressed. */
GInputStream *sl_inflate_stream_new (GInputStream *base, const guint8 *head, gsize length);

/* The compressed bytes read so far. */
guint64 sl_inflate_stream_get_packed_length (SlInflateStream *stream);

/* Adds why the stream ended early, or that other bytes followed it. */
void sl_inflate_stream_report (SlInflateStream *stream,
                               const char *file,
                               gboolean may_be_cut,
                               SlProblems *problems);
