#pragma once

#include "readers/perfetto/sl-perfetto-private.h"

/* The frames of sampled stacks. They get their names last, because a symbolizer appends its packets
 * to the trace. */

SlPerfFrames *sl_perf_frames_new (SlPerfetto *load);
void sl_perf_frames_free (SlPerfFrames *frames);

/* A number for a callstack that the current sequence has interned, or SL_EMPTY_STACK. */
guint32 sl_perf_frames_find_stack (SlPerfFrames *frames, guint64 id);
void sl_perf_frames_read_symbols (SlPerfFrames *frames, SlSlice module);

/* The builder's stack for each of those numbers. NULL if they pass the limit of memory. */
guint32 *sl_perf_frames_build (SlPerfFrames *frames, GError **error);
