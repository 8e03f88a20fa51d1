#pragma once

#include "base/sl-interner.h"
#include "readers/perfetto/sl-packet.h"
#include "readers/perfetto/sl-trace-clocks.h"

/* What each writer of a trace has said once, and its later packets rely on. */

#define SL_N_RECENT_SEQUENCES 256

typedef struct _SlEventTrack SlEventTrack;

/* The interned data of a sequence, from one clearing to the next. */
typedef struct
{
  guint64 start; /* the offset of its first packet */
  guint32 number;
  GHashTable *entries;
  SlVector small[2]; /* guint32: the categories and names with small ids, each plus one */
  guint64 n_labels;
} SlGeneration;

typedef struct
{
  guint32 id;
  gboolean is_valid;
  GPtrArray *generations;
  SlGeneration *generation; /* the last */

  /* Its defaults. */
  guint32 clock;
  guint64 track;
  SlVector extra_tracks[2]; /* guint64: for whole numbers, and for doubles */
  guint32 sampled_event;    /* these two as in SlRawStackSample */
  guint32 sampling_period;

  /* Of its last described thread. */
  gboolean has_thread;
  guint32 pid;
  guint64 tid;
  guint64 time; /* these two are in microseconds */
  guint64 thread_time;
  guint64 instructions;

  SlEventTrack *recent_track;
} SlSequence;

typedef struct
{
  gboolean keeps_all;
  GHashTable *by_id;
  SlSequence *recent[SL_N_RECENT_SEQUENCES];
  SlInterner *messages;
  guint32 n_generations;
  gsize memory;
} SlSequences;

/* Unless it @keeps_all, it forgets earlier generations. */
SlSequences *sl_sequences_new (gboolean keeps_all);
void sl_sequences_free (SlSequences *sequences);
gsize sl_sequences_get_memory (SlSequences *sequences);

/* Applies the packet at @offset to its sequence, and returns that. @has_lost is set if packets
 * are missing before it. Names and categories go to @strings. */
SlSequence *sl_sequences_follow (SlSequences *sequences,
                                 const SlPacket *packet,
                                 guint64 offset,
                                 SlInternCache *strings,
                                 SlTraceClocks *clocks,
                                 gboolean *has_lost);

/* A quicker way for a packet that has nothing to apply, and lacks no state. NULL if in doubt. */
static inline SlSequence *
sl_sequences_find_unchanged (SlSequences *self, const SlPacket *packet)
{
  SlSequence *sequence = self->recent[packet->sequence % SL_N_RECENT_SEQUENCES];

  if (sequence == NULL || sequence->id != packet->sequence || packet->has_interned ||
      packet->has_settings || packet->clears_state || packet->follows_loss)
    return NULL;
  return sequence->is_valid || !packet->needs_state ? sequence : NULL;
}

/* The one that held for the packet at @offset. */
const SlGeneration *sl_sequences_recall (SlSequences *sequences, guint32 id, guint64 offset);

/* The string number of an event's name or category, or what sl_generation_set_number() gave. FALSE
 * if there is none. */
gboolean sl_generation_get_number (const SlGeneration *generation,
                                   guint kind,
                                   guint64 id,
                                   guint32 *number);
void sl_generation_set_number (SlGeneration *generation, guint kind, guint64 id, guint32 number);

/* A quicker way for a name or category. 0 if it does not know. */
static inline guint32
sl_generation_guess_number (const SlGeneration *self, guint kind, guint64 id)
{
  const SlVector *small = &self->small[kind - 1];

  return id < small->len ? MAX (sl_vector_at (small, guint32, id), 1) - 1 : 0;
}

/* The message of any other entry, or the text in it. Neither has data if there is none. */
SlSlice sl_generation_get (const SlGeneration *generation, guint kind, guint64 id);
SlSlice sl_generation_get_text (const SlGeneration *generation, guint kind, guint64 id);
