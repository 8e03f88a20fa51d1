#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "producers/sl-demangle.h"
#include "readers/perfetto/sl-ftrace.h"
#include "readers/stacks/sl-stack-readers.h"

/* Sampled stacks: the kernel's, and V8's among legacy events. */

#define BYTES_PER_SAMPLE 200
#define BYTES_PER_FRAME 48
#define MAX_PATH_LENGTH 1000
#define MICROSECOND_SCALE 3

enum
{
  SAMPLE_PID = 2,
  SAMPLE_TID = 3,
  SAMPLE_STACK = 4,
  SAMPLE_LOST = 17,
  N_SAMPLE_FIELDS
};

enum
{
  STACK_FRAMES = 2,
  MAPPING_PATH_PARTS = 7,
};

enum
{
  FRAME_FUNCTION = 2,
  FRAME_MAPPING = 3,
  FRAME_ADDRESS = 4,
  N_FRAME_FIELDS
};

enum
{
  DEFAULTS_OF_SAMPLES = 12,
  SAMPLER_TIMEBASE = 1,
  TRACEPOINT_NAME = 1,
};

enum
{
  TIMEBASE_TRACEPOINT = 3,
  TIMEBASE_COUNTER = 4,
  TIMEBASE_RAW = 5,

  N_TIMEBASE_FIELDS
};

enum
{
  COUNTER_CPU_CLOCK = 1,
  COUNTER_TASK_CLOCK = 3,
  COUNTER_CYCLES = 10,
};

void
sl_perfetto_read_sampler (SlPerfetto *self, SlSlice defaults)
{
  SlProtoField fields[N_TIMEBASE_FIELDS];
  guint64 counter;
  SlSlice name;

  sl_proto_index (
      sl_proto_get (sl_proto_get (defaults, DEFAULTS_OF_SAMPLES).bytes, SAMPLER_TIMEBASE).bytes,
      fields, N_TIMEBASE_FIELDS);
  counter = fields[TIMEBASE_COUNTER].value;
  if (fields[TIMEBASE_TRACEPOINT].number == 0 && fields[TIMEBASE_RAW].number == 0 &&
      (counter <= COUNTER_CPU_CLOCK || counter == COUNTER_TASK_CLOCK || counter == COUNTER_CYCLES))
    return;
  name = sl_proto_get (fields[TIMEBASE_TRACEPOINT].bytes, TRACEPOINT_NAME).bytes;
  self->part->sampled_event =
      sl_perfetto_intern (self, name.length > 0 ? name : sl_slice_of (SL_UNNAMED_EVENT));
}

static guint32
read_path (SlPerfetto *self, guint64 mapping)
{
  const SlGeneration *generation = self->sequence->generation;
  SlProtoList parts = sl_proto_list (sl_generation_get (generation, SL_INTERNED_MAPPING, mapping),
                                     MAPPING_PATH_PARTS, SL_WIRE_VARINT);
  GString *path = g_string_truncate (self->scratch, 0);

  for (guint64 id; path->len < MAX_PATH_LENGTH && sl_proto_list_next (&parts, &id);)
    {
      SlSlice part = sl_generation_get_text (generation, SL_INTERNED_PATH_PART, id);

      if (part.length == 0 || (*part.data != '[' && *part.data != '/'))
        g_string_append_c (path, '/');
      if (part.length > 0)
        g_string_append_len (path, part.data, (gssize) MIN (part.length, MAX_PATH_LENGTH));
    }
  return sl_perfetto_intern (self, (SlSlice){ path->str, path->len });
}

static char *
dup_function (SlPerfetto *self, const SlProtoField *fields, guint32 path)
{
  const SlInterner *strings = self->tables->strings;
  guint32 symbol = sl_perfetto_intern (self, sl_generation_get_text (self->sequence->generation,
                                                                     SL_INTERNED_FUNCTION,
                                                                     fields[FRAME_FUNCTION].value));

  if (symbol != 0)
    return sl_cxx_demangle (sl_interner_get_string (strings, symbol));
  return g_strdup_printf ("%s%s0x%" G_GINT64_MODIFIER "x",
                          sl_path_get_tail (sl_interner_get_string (strings, path), 1),
                          path != 0 ? "+" : "", fields[FRAME_ADDRESS].value);
}

static guint32
add_frame (SlPerfetto *self, guint32 callers, guint64 id)
{
  SlGeneration *generation = self->sequence->generation;
  SlProtoField fields[N_FRAME_FIELDS];
  guint32 name;
  guint32 path;

  if (!sl_generation_get_number (generation, SL_INTERNED_BUILT_NAME, id, &name) ||
      !sl_generation_get_number (generation, SL_INTERNED_BUILT_PATH, id, &path))
    {
      g_autofree char *function = NULL;

      sl_proto_index (sl_generation_get (generation, SL_INTERNED_FRAME, id), fields,
                      N_FRAME_FIELDS);
      path = read_path (self, fields[FRAME_MAPPING].value);
      function = dup_function (self, fields, path);
      name = sl_perfetto_intern (self, sl_slice_of (function));
      sl_generation_set_number (generation, SL_INTERNED_BUILT_NAME, id, name);
      sl_generation_set_number (generation, SL_INTERNED_BUILT_PATH, id, path);
    }
  self->memory += BYTES_PER_FRAME;
  return sl_builder_add_frame (self->reading->builder, callers, name, path);
}

static guint32
find_stack (SlPerfetto *self, guint64 id)
{
  SlGeneration *generation = self->sequence->generation;
  SlProtoList frames = sl_proto_list (sl_generation_get (generation, SL_INTERNED_STACK, id),
                                      STACK_FRAMES, SL_WIRE_VARINT);
  guint32 stack;

  if (sl_generation_get_number (generation, SL_INTERNED_BUILT_STACK, id, &stack))
    return stack;
  for (guint64 frame; sl_proto_list_next (&frames, &frame);)
    stack = add_frame (self, stack, frame);
  sl_generation_set_number (generation, SL_INTERNED_BUILT_STACK, id, stack);
  return stack;
}

void
sl_perfetto_read_sample (SlPerfetto *self, SlSlice message)
{
  SlProtoField fields[N_SAMPLE_FIELDS];
  SlRawStackSample sample = { self->time, SL_FOR_ONE_PERIOD, .weight = 1 };

  sl_proto_index (message, fields, N_SAMPLE_FIELDS);
  self->batch.n_events++;
  if (fields[SAMPLE_LOST].value != 0)
    sl_perfetto_warn (self, _ ("the kernel lost stack samples here"));
  else if (fields[SAMPLE_STACK].number == 0 ||
           (sample.stack = find_stack (self, fields[SAMPLE_STACK].value)) == SL_EMPTY_STACK)
    sl_perfetto_count_undrawn (self, sl_slice_of ("perf_sample_without_stack"), 1);
  if (sample.stack == SL_EMPTY_STACK)
    return;
  sample.lane = sl_perfetto_find_lane (self, (guint32) fields[SAMPLE_PID].value,
                                       (guint32) fields[SAMPLE_TID].value);
  sl_ftrace_note_thread (self->ftrace, (guint32) fields[SAMPLE_TID].value,
                         (guint32) fields[SAMPLE_PID].value, 0);
  *sl_vector_push (&self->samples, SlPending) = (SlPending){ self->clock, .sample = sample };
  self->memory += BYTES_PER_SAMPLE;
}

/* A profile's own times are on the monotonic clock. */
static void
read_profiles (SlPerfetto *self, SlVector *samples)
{
  guint32 clock = sl_trace_clocks_find (self->clocks, 0, SL_CLOCK_MONOTONIC);
  g_auto (SlVector) events = { 0 };

  for (gsize i = 0; i < self->profile_events.len; i++)
    {
      SlPending *pending = &sl_vector_at (&self->profile_events, SlPending, i);

      pending->profile_event.lane = pending->track->lane;
      if (pending->track->is_thread &&
          sl_perfetto_convert (self, pending->clock, &pending->profile_event.time))
        *sl_vector_push (&events, SlProfileEvent) = pending->profile_event;
      else
        sl_perfetto_count_undrawn (self, sl_slice_of ("profile_without_thread"), 1);
    }
  sl_v8_read_events (self->reading, &events, MICROSECOND_SCALE, samples);
  for (gsize i = 0; i < samples->len; i++)
    {
      gint64 time = sl_vector_at (samples, SlRawStackSample, i).start;

      if (sl_trace_clocks_convert (self->clocks, clock, &time))
        sl_vector_at (samples, SlRawStackSample, i).start = time;
    }
}

gboolean
sl_perfetto_add_stacks (SlPerfetto *self, GError **error)
{
  g_auto (SlVector) profiles = { 0 };
  g_auto (SlVector) samples = { 0 };

  read_profiles (self, &profiles);
  for (gsize i = 0; i < self->samples.len; i++)
    {
      SlPending *pending = &sl_vector_at (&self->samples, SlPending, i);

      if (sl_perfetto_convert (self, pending->clock, &pending->sample.start))
        *sl_vector_push (&samples, SlRawStackSample) = pending->sample;
    }
  sl_vector_clear (&self->samples);
  return sl_builder_add_stack_samples (self->reading->builder, &profiles, error) &&
         sl_builder_add_stack_samples (self->reading->builder, &samples, error);
}
