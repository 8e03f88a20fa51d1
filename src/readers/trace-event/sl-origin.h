#pragma once

#include "model/sl-document.h"

/* A document's origin is the moment of its time zero, in nanoseconds since 1970. PyTorch and
 * VizTracer write it as baseTimeNanoseconds, and clang as beginningOfTime. */

/* Gives @part the origin and the clock offset that its members name. */
void sl_origin_read (SlPart *part);

/* If the top-level @key holds an origin or Chrome's clock offset, appends the value that it has
 * once all times are @offset later. */
gboolean sl_origin_write_moved (const char *key, SlSlice value, gint64 offset, GString *out);

/* Each appends a value that holds that of @part as it is placed, and returns its key. */
const char *sl_origin_write (const SlPart *part, GString *out);
const char *sl_origin_write_clock_offset (const SlPart *part, GString *out);
