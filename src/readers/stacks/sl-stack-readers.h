#pragma once

#include "model/builder/sl-sampling.h"
#include "model/sl-reader.h"

/* Sampled stacks in JSON. Each appends SlRawStackSample to @samples. */

#define SL_SAMPLES_KEY "samples"
#define SL_FRAMES_KEY "stackFrames"
#define SL_UNNAMED_EVENT "perf_counter"
#define SL_PROFILE_EVENT "Profile"
#define SL_PROFILE_CHUNK_EVENT "ProfileChunk"

/* From @events, which are SlProfileEvent. @scale is the power of ten from their data to ticks. */
void sl_v8_read_events (const SlReading *reading, SlVector *events, guint scale, SlVector *samples);

/* From the members of a .cpuprofile, if the part has those. */
void sl_v8_read_members (const SlReading *reading, SlVector *samples);
gboolean sl_v8_is_member (const char *key);

/* From the members "samples" and "stackFrames", if the part has those. */
void sl_sample_list_read (const SlReading *reading, SlVector *samples);

/* All three, for a JSON document that has been read. It adds the samples to the builder. */
gboolean sl_json_stacks_add (const SlReading *reading, GError **error);

/* Whether a top-level member may hold stacks, and so is needed at any size. */
gboolean sl_json_stacks_need_member (const char *key);

/* FALSE unless @value is a number, with or without quotes, that fits. */
gboolean sl_json_read_ticks (SlSlice value, guint scale, gint64 *ticks);
