#include "readers/perfetto/sl-perfetto.h"

#include <glib/gi18n.h>

#include "base/sl-memory.h"
#include "readers/perfetto/sl-ftrace.h"
#include "readers/perfetto/sl-packet-stream.h"
#include "readers/perfetto/sl-perf-frames.h"
#include "readers/sl-format.h"

#define LOOK_AHEAD 12

static void
layout_free (gpointer data)
{
  SlPerfettoLayout *self = data;

  sl_sequences_free (self->sequences);
  sl_schema_free (self->schema);
  sl_vector_clear (&self->thread_times);
  sl_vector_clear (&self->kernel_events);
  g_free (self);
}

typedef struct
{
  SlPerfetto load;
  GHashTable *skipped; /* how many packets, by kind */

} Reader;

static void
reader_init (Reader *reader, const SlReading *reading)
{
  SlPerfetto *self = &reader->load;

  *reader = (Reader){ .skipped = g_hash_table_new (NULL, NULL) };
  self->memory_limit = sl_memory_get_limit ();
  self->reading = reading;
  self->tables = sl_builder_get_tables (reading->builder);
  self->part = reading->part;
  self->keeps_text = self->part->document->text != NULL;
  self->layout = g_new0 (SlPerfettoLayout, 1);
  self->layout->sequences = sl_sequences_new (self->keeps_text);
  self->layout->schema = sl_schema_new ();
  self->part->layout = (SlReaderData){ self->layout, layout_free };
  sl_batch_reset (&self->batch);
  sl_intern_cache_init (&self->strings, self->tables->strings, 13);
  sl_intern_cache_init (&self->traits, self->tables->traits, 10);
  self->clocks = sl_trace_clocks_new ();
  self->track_keys = sl_interner_new_unshared ();
  self->tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_event_track_free);
  self->ftrace = sl_ftrace_new (self);
  self->frames = sl_perf_frames_new (self);
  self->undrawn = g_hash_table_new (NULL, NULL);
  self->scratch = g_string_new (NULL);
}

static void
reader_clear (Reader *reader)
{
  SlPerfetto *self = &reader->load;

  for (gsize i = 0; i < self->profile_events.len; i++)
    g_free ((char *) sl_vector_at (&self->profile_events, SlPending, i).profile_event.data.data);
  sl_vector_clear (&self->profile_events);
  sl_vector_clear (&self->samples);
  sl_vector_clear (&self->legacy_flows);
  sl_vector_clear (&self->flow_uses);
  sl_vector_clear (&self->flow_anchors);
  sl_batch_clear (&self->batch);
  sl_intern_cache_clear (&self->strings);
  sl_intern_cache_clear (&self->traits);
  sl_trace_clocks_free (self->clocks);
  sl_interner_free (self->track_keys);
  g_ptr_array_unref (self->tracks);
  sl_ftrace_free (self->ftrace);
  sl_perf_frames_free (self->frames);
  g_hash_table_unref (self->undrawn);
  g_hash_table_unref (reader->skipped);
  g_string_free (self->scratch, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Another machine has its own CPUs, pids and clocks. The first that has events is the trace's. */
static inline gboolean
is_of_other_machine (SlPerfetto *self, const SlPacket *packet)
{
  gboolean has_events = packet->kind == SL_PACKET_EVENT || packet->kind == SL_PACKET_FTRACE ||
                        packet->kind == SL_PACKET_PERF_SAMPLE;

  if (G_LIKELY (self->has_machine && packet->machine == self->machine))
    return FALSE;
  if (self->has_machine && has_events)
    sl_perfetto_warn (self, _ ("skipped the events of a second machine"));
  if (self->has_machine)
    return TRUE;
  self->has_machine = has_events;
  self->machine = packet->machine;
  return FALSE;
}

static void
read_payload (Reader *reader, guint32 kind, SlSlice payload)
{
  SlPerfetto *self = &reader->load;
  gpointer key = GUINT_TO_POINTER (kind);

  if (kind == SL_PACKET_FTRACE)
    sl_ftrace_read_bundle (self->ftrace, payload);
  else if (kind == SL_PACKET_PROCESS_TREE)
    sl_ftrace_read_process_tree (self->ftrace, payload);
  else if (kind == SL_PACKET_SERVICE)
    sl_ftrace_read_service_event (self->ftrace, payload);
  else if (kind == SL_PACKET_PERF_SAMPLE)
    sl_perfetto_read_sample (self, payload);
  else if (kind == SL_PACKET_SYMBOLS)
    sl_perf_frames_read_symbols (self->frames, payload);
  else if (kind == SL_PACKET_THREAD)
    sl_perfetto_describe_thread (self, payload);
  else if (kind == SL_PACKET_PROCESS)
    sl_perfetto_describe_process (self, payload);
  else if (kind == SL_PACKET_SCHEMA && self->keeps_text)
    sl_schema_add (self->layout->schema, payload);
  else if (kind != 0)
    g_hash_table_insert (
        reader->skipped, key,
        GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (reader->skipped, key)) + 1));
}

/* A snapshot's time does not add up along an incremental clock. */
static inline void
read_time (SlPerfetto *self, const SlPacket *packet, gboolean is_snapshot)
{
  self->clock = packet->clock != 0
                    ? sl_trace_clocks_find (self->clocks, packet->sequence, packet->clock)
                    : self->sequence->clock;
  self->time = self->clock != SL_TRACE_CLOCK && packet->has_time && !is_snapshot
                   ? sl_trace_clocks_read (self->clocks, self->clock, packet->time)
                   : (gint64) packet->time;
}

G_NO_INLINE static void
read_any_packet (Reader *reader, const SlFoundPacket *found)
{
  SlPerfetto *self = &reader->load;
  const SlPacket *packet = &found->packet;
  SlSlice snapshot = sl_packet_get_setting (packet, SL_PACKET_SNAPSHOT);
  SlSlice descriptor = sl_packet_get_setting (packet, SL_PACKET_DESCRIPTOR);
  SlSlice defaults = sl_packet_get_setting (packet, SL_PACKET_DEFAULTS);
  gboolean has_lost;

  self->sequence = sl_sequences_follow (self->layout->sequences, packet, self->offset,
                                        &self->strings, self->clocks, &has_lost);
  if (G_UNLIKELY (has_lost))
    sl_perfetto_warn (self, _ ("the recorder lost packets before this one"));
  if (is_of_other_machine (self, packet))
    return;
  if (snapshot.data != NULL)
    sl_trace_clocks_add_snapshot (self->clocks, packet->sequence, snapshot);
  if (defaults.data != NULL)
    sl_perfetto_read_sampler (self, defaults);
  if (G_UNLIKELY (packet->needs_state && !self->sequence->is_valid))
    {
      sl_perfetto_warn (self, _ ("skipped a packet that needs names or defaults which were lost"));
      return;
    }
  read_time (self, packet, snapshot.data != NULL);
  if (descriptor.data != NULL)
    sl_perfetto_describe_track (self, descriptor);
  if (G_LIKELY (packet->kind == SL_PACKET_EVENT))
    sl_perfetto_read_event (self, packet->payload, &found->event);
  else
    read_payload (reader, packet->kind, packet->payload);
}

/* Most are an event that changes nothing in its sequence. */
static inline void
read_packet (Reader *reader, const SlFoundPacket *found)
{
  SlPerfetto *self = &reader->load;
  const SlPacket *packet = self->packet = &found->packet;

  self->file_offset = found->file_offset;
  self->sequence = sl_sequences_find_unchanged (self->layout->sequences, packet);
  if (G_UNLIKELY (self->sequence == NULL || packet->kind != SL_PACKET_EVENT))
    read_any_packet (reader, found);
  else if (!is_of_other_machine (self, packet))
    {
      read_time (self, packet, FALSE);
      sl_perfetto_read_event (self, packet->payload, &found->event);
    }
}

static void
read_packets (const SlFoundPacket *packets, gsize count, guint64 offset, gpointer data)
{
  Reader *reader = data;

  reader->load.offset = offset;
  for (gsize i = 0; i < count; reader->load.offset += packets[i++].packet.size)
    {
      __builtin_prefetch (&packets[MIN (i + LOOK_AHEAD, count - 1)].packet);
      __builtin_prefetch (&packets[MIN (i + LOOK_AHEAD, count - 1)].event);
      read_packet (reader, &packets[i]);
    }
}

static gboolean
check_memory (gpointer data, GError **error)
{
  Reader *reader = data;
  SlPerfetto *self = &reader->load;

  return sl_perfetto_flush (self, error) &&
         sl_memory_check (self->memory + sl_sequences_get_memory (self->layout->sequences) +
                              sl_schema_get_memory (self->layout->schema) +
                              sl_trace_clocks_get_memory (self->clocks),
                          self->memory_limit, self->part->document->name, error);
}

static void
hand_over_undrawn (Reader *reader)
{
  SlPerfetto *self = &reader->load;
  GHashTableIter iter;
  gpointer key;
  gpointer count;

  for (g_hash_table_iter_init (&iter, reader->skipped);
       g_hash_table_iter_next (&iter, &key, &count);)
    {
      g_autofree char *name = sl_packet_kind_dup_name (GPOINTER_TO_UINT (key));

      if (name == NULL)
        continue;
      sl_perfetto_count_undrawn (self, sl_slice_of (name), GPOINTER_TO_SIZE (count));
      self->batch.n_events += GPOINTER_TO_SIZE (count);
    }
  for (g_hash_table_iter_init (&iter, self->undrawn); g_hash_table_iter_next (&iter, &key, &count);)
    *sl_vector_push (&self->part->undrawn, SlUndrawn) =
        (SlUndrawn){ GPOINTER_TO_UINT (key), GPOINTER_TO_SIZE (count) };
}

static gboolean
read_document (const SlReading *reading, GError **error)
{
  static const SlPacketVisitor visitor = { read_packets, check_memory };
  SlPart *part = reading->part;
  g_auto (Reader) reader;
  SlPerfetto *self = &reader.load;

  reader_init (&reader, reading);
  part->placement.time_base = (SlTimeBase){ 0 };
  part->stored.unit = SL_UNIT_NS;
  part->scale = sl_unit_get_scale (SL_UNIT_NS);
  if (!sl_packet_stream_read (reading, &visitor, &reader, error))
    return FALSE;
  sl_trace_clocks_settle (self->clocks);
  part->has_clock_offset = sl_trace_clocks_find_epoch (self->clocks, &part->clock_offset);
  sl_perfetto_gather_edges (self);
  if (!sl_ftrace_add_events (self->ftrace, error))
    return FALSE;
  sl_perfetto_assign_lanes (self);
  if (!sl_perfetto_pair_slices (self, error) || !sl_perfetto_add_counters (self, error) ||
      !sl_perfetto_add_stacks (self, error))
    return FALSE;
  sl_perfetto_add_flows (self);
  hand_over_undrawn (&reader);
  return sl_perfetto_flush (self, error) && sl_ftrace_finish (self->ftrace, error);
}

static const SlReader protobuf_reader = { read_document, sl_perfetto_visit_arguments,
                                          .read_fact = sl_perfetto_read_fact };

gboolean
sl_part_is_protobuf (const SlPart *part)
{
  return part->document->reader == &protobuf_reader;
}

static gboolean
open_trace (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  g_autoptr (SlDocument) document = sl_document_new (sl_input_get_name (input), &protobuf_reader);

  return sl_loader_add_input (loader, document, input, placement, error) != NULL;
}

const SlFormat sl_format_perfetto = {
  .id = "perfetto",
  .title = N_ ("Perfetto Trace"),
  .description = N_ ("The protobuf that Android, Chrome and Perfetto’s SDK write."),
  .is_binary = TRUE,
  .matches = sl_packets_match,
  .open = open_trace,
};
