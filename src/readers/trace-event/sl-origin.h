#pragma once

#include "model/sl-document.h"

/* A document's origin is the moment of its time zero, in nanoseconds since 1970. PyTorch and
 * VizTracer write it as baseTimeNanoseconds, and clang as beginningOfTime. */

/* The origin of the axis on which @part lies, so with its offset. FALSE if it names none. */
gboolean sl_origin_read (const SlPart *part, SlTimeSum *origin);

/* If the top-level @key holds an origin or Chrome's clock offset, appends the value that it has
 * once all times are @offset later. */
gboolean sl_origin_write_moved (const char *key, SlSlice value, gint64 offset, GString *out);
