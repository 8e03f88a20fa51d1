#include <glib/gi18n.h>

#include "readers/perfetto/sl-ftrace.h"
#include "readers/perfetto/sl-perf-frames.h"
#include "readers/stacks/sl-stack-readers.h"

/* Sampled stacks: the kernel's, and V8's among legacy events. */

#define BYTES_PER_SAMPLE 200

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
  DEFAULTS_OF_SAMPLES = 12,
  SAMPLER_TIMEBASE = 1,
  TRACEPOINT_NAME = 1,
};

enum
{
  TIMEBASE_PERIOD = 1,
  TIMEBASE_FREQUENCY = 2,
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

/* As perf calls it. NULL for what measures time. */
static char *
dup_event (const SlProtoField *timebase)
{
  static const char *const names[] = {
    [2] = "page-faults",  [4] = "context-switches", [5] = "cpu-migrations", [6] = "minor-faults",
    [7] = "major-faults", [11] = "instructions",    [13] = "cache-misses",  [15] = "branch-misses"
  };
  SlSlice tracepoint = sl_proto_get (timebase[TIMEBASE_TRACEPOINT].bytes, TRACEPOINT_NAME).bytes;
  guint64 counter = timebase[TIMEBASE_COUNTER].value;

  if (tracepoint.length > 0)
    return g_strdelimit (g_strndup (tracepoint.data, tracepoint.length), "/", ':');
  if (timebase[TIMEBASE_TRACEPOINT].number != 0 || timebase[TIMEBASE_RAW].number != 0)
    return g_strdup (SL_UNNAMED_EVENT);
  if (counter <= COUNTER_CPU_CLOCK || counter == COUNTER_TASK_CLOCK || counter == COUNTER_CYCLES)
    return NULL;
  return counter < G_N_ELEMENTS (names) && names[counter] != NULL
             ? g_strdup (names[counter])
             : g_strdup_printf (SL_UNNAMED_EVENT "_%" G_GUINT64_FORMAT, counter);
}

/* A period counts the event itself, so it is in nanoseconds only for a clock. */
void
sl_perfetto_read_sampler (SlPerfetto *self, SlSlice defaults)
{
  SlProtoField fields[N_TIMEBASE_FIELDS];
  g_autofree char *event = NULL;
  guint64 period = 0;

  sl_proto_index (
      sl_proto_get (sl_proto_get (defaults, DEFAULTS_OF_SAMPLES).bytes, SAMPLER_TIMEBASE).bytes,
      fields, N_TIMEBASE_FIELDS);
  event = dup_event (fields);
  if (event == NULL && fields[TIMEBASE_FREQUENCY].value != 0)
    period = SL_SECOND / fields[TIMEBASE_FREQUENCY].value;
  else if (event == NULL && fields[TIMEBASE_COUNTER].value != COUNTER_CYCLES)
    period = fields[TIMEBASE_PERIOD].value;
  self->sequence->sampled_event =
      event != NULL ? sl_perfetto_intern (self, sl_slice_of (event)) : 0;
  self->sequence->sampling_period = period <= G_MAXUINT32 ? (guint32) period : 0;
}

void
sl_perfetto_read_sample (SlPerfetto *self, SlSlice message)
{
  SlProtoField fields[N_SAMPLE_FIELDS];
  SlRawStackSample sample = { self->time, SL_FOR_ONE_PERIOD, .weight = 1,
                              .event = self->sequence->sampled_event,
                              .period = self->sequence->sampling_period };

  sl_proto_index (message, fields, N_SAMPLE_FIELDS);
  self->batch.n_events++;
  if (fields[SAMPLE_LOST].value != 0)
    sl_perfetto_warn (self, _ ("the kernel lost stack samples here"));
  else if (fields[SAMPLE_STACK].number == 0 ||
           (sample.stack = sl_perf_frames_find_stack (self->frames, fields[SAMPLE_STACK].value)) ==
               SL_EMPTY_STACK)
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
  g_autofree guint32 *stacks = sl_perf_frames_build (self->frames, error);

  if (stacks == NULL)
    return FALSE;
  read_profiles (self, &profiles);
  for (gsize i = 0; i < self->samples.len; i++)
    {
      SlPending *pending = &sl_vector_at (&self->samples, SlPending, i);

      pending->sample.stack = stacks[pending->sample.stack];
      if (sl_perfetto_convert (self, pending->clock, &pending->sample.start))
        *sl_vector_push (&samples, SlRawStackSample) = pending->sample;
    }
  sl_vector_clear (&self->samples);
  return sl_builder_add_stack_samples (self->reading->builder, &profiles, error) &&
         sl_builder_add_stack_samples (self->reading->builder, &samples, error);
}
