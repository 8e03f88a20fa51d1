#include "readers/perfetto/sl-sequences.h"

#define KIND_BITS 6
#define BYTES_PER_ENTRY 48
#define BYTES_PER_GENERATION 400
#define MAX_ID_STEP 8

enum
{
  ENTRY_ID = 1,
  ENTRY_TEXT = 2,
};

enum
{
  DEFAULTS_OF_EVENTS = 11,
};

static void
generation_free (gpointer data)
{
  g_hash_table_unref (((SlGeneration *) data)->entries);
  sl_vector_clear (&((SlGeneration *) data)->small[0]);
  sl_vector_clear (&((SlGeneration *) data)->small[1]);
  g_free (data);
}

static void
sequence_free (gpointer data)
{
  SlSequence *self = data;

  g_ptr_array_unref (self->generations);
  sl_vector_clear (&self->extra_tracks[0]);
  sl_vector_clear (&self->extra_tracks[1]);
  g_free (self);
}

SlSequences *
sl_sequences_new (gboolean keeps_all)
{
  SlSequences *self = g_new0 (SlSequences, 1);

  self->keeps_all = keeps_all;
  self->by_id = g_hash_table_new_full (NULL, NULL, NULL, sequence_free);
  self->messages = sl_interner_new_unshared ();
  return self;
}

void
sl_sequences_free (SlSequences *self)
{
  g_hash_table_unref (self->by_id);
  sl_interner_free (self->messages);
  g_free (self);
}

gsize
sl_sequences_get_memory (SlSequences *self)
{
  return self->memory + sl_interner_get_memory (self->messages);
}

static gpointer
make_key (guint kind, guint64 id)
{
  return GSIZE_TO_POINTER (id << KIND_BITS | kind);
}

gboolean
sl_generation_get_number (const SlGeneration *self, guint kind, guint64 id, guint32 *number)
{
  guint32 plus_one = kind <= SL_INTERNED_EVENT_NAME && id < self->small[kind - 1].len
                         ? sl_vector_at (&self->small[kind - 1], guint32, id)
                         : 0;

  if (plus_one == 0)
    plus_one = GPOINTER_TO_UINT (g_hash_table_lookup (self->entries, make_key (kind, id)));
  *number = plus_one > 0 ? plus_one - 1 : 0;
  return plus_one > 0;
}

void
sl_generation_set_number (SlGeneration *self, guint kind, guint64 id, guint32 number)
{
  SlVector *small = kind <= SL_INTERNED_EVENT_NAME ? &self->small[kind - 1] : NULL;

  if (kind > SL_INTERNED_EVENT_NAME || id > ++self->n_labels * MAX_ID_STEP)
    {
      g_hash_table_insert (self->entries, make_key (kind, id), GUINT_TO_POINTER (number + 1));
      return;
    }
  while (small->len <= id)
    *sl_vector_push (small, guint32) = 0;
  sl_vector_at (small, guint32, id) = number + 1;
}

SlSlice
sl_generation_get (const SlGeneration *self, guint kind, guint64 id)
{
  const SlInterned *entry =
      self != NULL ? g_hash_table_lookup (self->entries, make_key (kind, id)) : NULL;

  return entry != NULL ? (SlSlice){ entry->bytes, entry->length } : (SlSlice){ 0 };
}

SlSlice
sl_generation_get_text (const SlGeneration *self, guint kind, guint64 id)
{
  return sl_proto_get (sl_generation_get (self, kind, id), ENTRY_TEXT).bytes;
}

static void
clear_state (SlSequences *self, SlSequence *sequence, guint64 offset)
{
  SlGeneration *last = sequence->generation;

  if (last != NULL && (!self->keeps_all || g_hash_table_size (last->entries) + last->n_labels == 0))
    {
      self->memory -= MIN (self->memory,
                           (g_hash_table_size (last->entries) + last->n_labels) * BYTES_PER_ENTRY);
      g_hash_table_remove_all (last->entries);
      last->small[0].len = last->small[1].len = last->n_labels = 0;
    }
  else
    {
      sequence->generation = g_new (SlGeneration, 1);
      *sequence->generation = (SlGeneration){ offset, .entries = g_hash_table_new (NULL, NULL) };
      g_ptr_array_add (sequence->generations, sequence->generation);
      self->memory += BYTES_PER_GENERATION;
    }
  sequence->generation->number = self->n_generations++;
  sequence->clock = SL_TRACE_CLOCK;
  sequence->track = sequence->extra_tracks[0].len = sequence->extra_tracks[1].len = 0;
}

static void
set_defaults (SlSequence *self, SlSlice defaults, SlTraceClocks *clocks)
{
  SlSlice of_events = sl_proto_get (defaults, DEFAULTS_OF_EVENTS).bytes;

  self->clock = sl_trace_clocks_find (clocks, self->id,
                                      (guint32) sl_proto_get (defaults, SL_PACKET_CLOCK).value);
  self->track = sl_proto_get (of_events, SL_TRACK_EVENT_TRACK).value;
  for (guint are_doubles = FALSE; are_doubles <= TRUE; are_doubles++)
    {
      SlProtoList list = sl_proto_list (
          of_events, are_doubles ? SL_TRACK_EVENT_EXTRA_DOUBLE_TRACKS : SL_TRACK_EVENT_EXTRA_TRACKS,
          SL_WIRE_VARINT);

      self->extra_tracks[are_doubles].len = 0;
      for (guint64 uuid; sl_proto_list_next (&list, &uuid);)
        *sl_vector_push (&self->extra_tracks[are_doubles], guint64) = uuid;
    }
}

static void
add_entries (SlSequences *self, SlGeneration *generation, SlSlice interned, SlInternCache *strings)
{
  for (SlProtoField entry; sl_proto_next (&interned, &entry);)
    {
      guint64 id = sl_proto_get (entry.bytes, ENTRY_ID).value;
      SlSlice text = sl_proto_get (entry.bytes, ENTRY_TEXT).bytes;

      if (entry.number >= SL_INTERNED_BUILT_STACK || entry.bytes.data == NULL)
        continue;
      if (entry.number == SL_INTERNED_CATEGORY || entry.number == SL_INTERNED_EVENT_NAME)
        sl_generation_set_number (generation, entry.number, id,
                                  text.length > 0 ? sl_intern_text (strings, text.data, text.length)
                                                  : 0);
      else
        g_hash_table_insert (
            generation->entries, make_key (entry.number, id),
            (gpointer) sl_interner_add (self->messages, entry.bytes.data, entry.bytes.length));
      self->memory += BYTES_PER_ENTRY;
    }
}

static SlSequence *
find_sequence (SlSequences *self, guint32 id, guint64 offset, gboolean *is_new)
{
  SlSequence *sequence = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));

  *is_new = sequence == NULL;
  if (sequence != NULL)
    return sequence;
  sequence = g_new (SlSequence, 1);
  *sequence = (SlSequence){ id, .generations = g_ptr_array_new_with_free_func (generation_free) };
  g_hash_table_insert (self->by_id, GUINT_TO_POINTER (id), sequence);
  clear_state (self, sequence, offset);
  return sequence;
}

SlSequence *
sl_sequences_follow (SlSequences *self,
                     const SlPacket *packet,
                     guint64 offset,
                     SlInternCache *strings,
                     SlTraceClocks *clocks,
                     gboolean *has_lost)
{
  SlSequence **recent = &self->recent[packet->sequence % SL_N_RECENT_SEQUENCES];
  SlSlice defaults = sl_packet_get_setting (packet, SL_PACKET_DEFAULTS);
  gboolean is_new = FALSE;
  SlSequence *sequence;

  if (G_UNLIKELY (*recent == NULL || (*recent)->id != packet->sequence))
    *recent = find_sequence (self, packet->sequence, offset, &is_new);
  sequence = *recent;
  *has_lost = packet->follows_loss && !is_new;
  if (packet->clears_state)
    clear_state (self, sequence, offset);
  if (packet->clears_state || packet->follows_loss)
    sequence->is_valid = packet->clears_state;
  if (defaults.data != NULL)
    set_defaults (sequence, defaults, clocks);
  if (packet->has_interned && sequence->is_valid)
    {
      SlSlice rest = sl_packet_get_body (packet);

      for (SlProtoField field; sl_proto_find (&rest, SL_PACKET_INTERNED, &field);)
        add_entries (self, sequence->generation, field.bytes, strings);
    }
  return sequence;
}

const SlGeneration *
sl_sequences_recall (SlSequences *self, guint32 id, guint64 offset)
{
  const SlSequence *sequence = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
  SlGeneration *const *all =
      sequence != NULL ? (SlGeneration **) sequence->generations->pdata : NULL;

  if (all == NULL)
    return NULL;
  for (gsize count = sequence->generations->len; count > 1; count -= count / 2)
    all += all[count / 2]->start <= offset ? count / 2 : 0;
  return *all;
}
