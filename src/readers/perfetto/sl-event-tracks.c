#include "readers/perfetto/sl-ftrace.h"

/* Tracks, and what descriptors say of them. */

#define BYTES_PER_TRACK 500
#define MAX_JOINED_LENGTH 200
#define CHROME_TYPE "--type="

enum
{
  TRACK_UUID = 1,
  TRACK_NAME = 2,
  TRACK_PROCESS = 3,
  TRACK_THREAD = 4,
  TRACK_PARENT = 5,
  TRACK_COUNTER = 8,
  TRACK_IS_APART = 9,
  TRACK_STATIC_NAME = 10,
  TRACK_CHILD_ORDER = 11,
  TRACK_RANK = 12,
  TRACK_ATRACE_NAME = 13,
  TRACK_MERGING = 15,
  TRACK_MERGE_TEXT = 16,
  TRACK_MERGE_NUMBER = 17,
  N_TRACK_FIELDS
};

enum
{
  MERGING_NONE = 2,
  MERGING_BY_KEY = 3,
};

enum
{
  PROCESS_PID = 1,
  PROCESS_COMMAND = 2,
  PROCESS_NAME = 6,
  PROCESS_LABELS = 8,
};

enum
{
  THREAD_PID = 1,
  THREAD_TID = 2,
  THREAD_NAME = 5,
  THREAD_TIME = 6,
  THREAD_OWN_TIME = 7,
  THREAD_INSTRUCTIONS = 8,
  N_THREAD_FIELDS
};

enum
{
  COUNTER_TYPE = 1,
  COUNTER_MULTIPLIER = 4,
  COUNTER_IS_INCREMENTAL = 5,
  N_COUNTER_FIELDS
};

enum
{
  TYPE_THREAD_TIME = 1,
  TYPE_INSTRUCTIONS = 2,
};

SlEventTrack *
sl_event_tracks_look_up (SlPerfetto *self, SlTrackKey key)
{
  const SlInterned *entry = sl_interner_find (self->track_keys, &key, sizeof key);

  return entry != NULL ? self->tracks->pdata[entry->id] : NULL;
}

SlEventTrack *
sl_event_tracks_find (SlPerfetto *self, SlTrackKey key)
{
  guint32 number = sl_interner_add (self->track_keys, &key, sizeof key)->id;
  SlEventTrack *track;

  if (number < self->tracks->len)
    return self->tracks->pdata[number];
  track = g_new (SlEventTrack, 1);
  *track = (SlEventTrack){ key,
                           number,
                           .has_process =
                               key.kind == SL_TRACK_OF_THREAD || key.kind == SL_TRACK_OF_PROCESS,
                           .is_thread = key.kind == SL_TRACK_OF_THREAD,
                           .pid = (guint32) key.pid,
                           .tid = key.id,
                           .multiplier = 1 };
  g_ptr_array_add (self->tracks, track);
  self->memory += BYTES_PER_TRACK;
  return track;
}

void
sl_event_track_free (SlEventTrack *self)
{
  sl_vector_clear (&self->edges);
  sl_vector_clear (&self->slices);
  sl_vector_clear (&self->values);
  g_free (self);
}

static void
offer_name (SlPerfetto *self, guint32 *name, SlSlice text)
{
  if (text.length > 0)
    *name = sl_perfetto_intern (self, text);
}

/* A forked process of Chrome gives its whole command line, of which only its type says much. */
static void
shorten_command (SlPerfetto *self, guint32 *name)
{
  const char *whole = sl_interner_get_string (self->tables->strings, *name);
  const char *type = strstr (whole, " " CHROME_TYPE);
  g_autofree char *brief = NULL;

  if (type == NULL)
    return;
  brief = g_strdup_printf ("%.*s%.*s", (int) (strstr (whole, " --") - whole), whole,
                           (int) strcspn (type + 1, " ") + 1, type);
  offer_name (self, name, sl_slice_of (brief));
}

/* A pid or tid that is used again has one lane, which bears all its names. @namer may be NULL. */
static void
keep_old_name (SlPerfetto *self,
               SlEventTrack *owner,
               const SlEventTrack *namer,
               guint32 old,
               guint32 *name)
{
  const char *before = sl_interner_get_string (self->tables->strings, old);
  const char *now = sl_interner_get_string (self->tables->strings, *name);
  g_autofree char *both = NULL;

  owner->first_namer = owner->first_namer != NULL ? owner->first_namer : namer;
  if (old == 0 || old == *name)
    return;
  owner->is_reused |= namer != NULL && namer != owner->first_namer;
  if (!owner->is_reused)
    return;
  *name = old;
  if (strlen (before) > MAX_JOINED_LENGTH || strstr (before, now) != NULL)
    return;
  both = g_strjoin (", ", before, now, NULL);
  offer_name (self, name, sl_slice_of (both));
}

static SlEventTrack *
read_process (SlPerfetto *self, SlSlice descriptor, const SlEventTrack *namer)
{
  SlEventTrack *process = sl_event_tracks_find (
      self, (SlTrackKey){ SL_TRACK_OF_PROCESS,
                          .pid = (guint32) sl_proto_get (descriptor, PROCESS_PID).value });
  GString *labels = g_string_truncate (self->scratch, 0);
  guint32 old_name = process->process_name;
  SlSlice rest = descriptor;
  SlProtoField field;

  if (process->process_name == 0 && sl_proto_find (&rest, PROCESS_COMMAND, &field))
    offer_name (self, &process->process_name, field.bytes);
  offer_name (self, &process->process_name, sl_proto_get (descriptor, PROCESS_NAME).bytes);
  shorten_command (self, &process->process_name);
  keep_old_name (self, process, namer, old_name, &process->process_name);
  for (rest = descriptor; sl_proto_find (&rest, PROCESS_LABELS, &field);)
    g_string_append_len (g_string_append (labels, labels->len > 0 ? ", " : ""), field.bytes.data,
                         (gssize) field.bytes.length);
  offer_name (self, &process->labels, (SlSlice){ labels->str, labels->len });
  return process;
}

static SlEventTrack *
read_thread (SlPerfetto *self, SlSlice descriptor, const SlEventTrack *namer)
{
  SlSequence *sequence = self->sequence;
  SlProtoField fields[N_THREAD_FIELDS];
  SlEventTrack *thread;
  guint32 old_name;

  sl_proto_index (descriptor, fields, N_THREAD_FIELDS);
  sequence->has_thread = TRUE;
  sequence->pid = (guint32) fields[THREAD_PID].value;
  sequence->tid = fields[THREAD_TID].value & ~SL_ID_TEXT;
  if (fields[THREAD_TIME].number != 0 || self->packet->kind == SL_PACKET_THREAD)
    {
      sequence->time = fields[THREAD_TIME].value;
      sequence->thread_time = fields[THREAD_OWN_TIME].value;
      sequence->instructions = fields[THREAD_INSTRUCTIONS].value;
    }
  thread = sl_event_tracks_find (
      self, (SlTrackKey){ SL_TRACK_OF_THREAD, sequence->tid, .pid = sequence->pid });
  old_name = thread->name;
  offer_name (self, &thread->name, fields[THREAD_NAME].bytes);
  keep_old_name (self, thread, namer, old_name, &thread->name);
  if (sequence->tid <= G_MAXINT32)
    sl_ftrace_note_thread (self->ftrace, (guint32) sequence->tid, sequence->pid, thread->name);
  return thread;
}

void
sl_perfetto_describe_process (SlPerfetto *self, SlSlice descriptor)
{
  read_process (self, descriptor, NULL);
}

void
sl_perfetto_describe_thread (SlPerfetto *self, SlSlice descriptor)
{
  read_thread (self, descriptor, NULL);
}

static void
read_counter (SlPerfetto *self, SlEventTrack *track, SlSlice descriptor)
{
  SlProtoField fields[N_COUNTER_FIELDS];

  sl_proto_index (descriptor, fields, N_COUNTER_FIELDS);
  track->is_thread_time = fields[COUNTER_TYPE].value == TYPE_THREAD_TIME;
  track->is_incremental = fields[COUNTER_IS_INCREMENTAL].value != 0;
  if (fields[COUNTER_MULTIPLIER].value != 0)
    track->multiplier = (gint64) fields[COUNTER_MULTIPLIER].value;
  if (track->name == 0 && fields[COUNTER_TYPE].value == TYPE_INSTRUCTIONS)
    offer_name (self, &track->name, sl_slice_of (SL_INSTRUCTIONS_COUNTER));
}

static void
read_identity (SlPerfetto *self,
               SlEventTrack *track,
               const SlProtoField *fields,
               const SlEventTrack *owner)
{
  guint64 merging = fields[TRACK_MERGING].value;

  track->is_described = TRUE;
  if (owner != NULL)
    {
      track->has_process = TRUE;
      track->is_thread = owner->is_thread;
      track->pid = owner->pid;
      track->tid = owner->tid;
    }
  if (fields[TRACK_PARENT].value != 0)
    track->parent = sl_event_tracks_find (
        self, (SlTrackKey){ SL_TRACK_BY_UUID, .id = fields[TRACK_PARENT].value });
  track->is_apart = fields[TRACK_IS_APART].value != 0;
  track->child_order = (guint) fields[TRACK_CHILD_ORDER].value;
  track->rank = (gint32) fields[TRACK_RANK].value;
  if (merging == MERGING_NONE)
    track->merge_key = ~(guint64) track->number;
  else if (merging == MERGING_BY_KEY)
    track->merge_key = sl_hash_mix (fields[TRACK_MERGE_NUMBER].value,
                                    sl_perfetto_intern (self, fields[TRACK_MERGE_TEXT].bytes));
  if (fields[TRACK_COUNTER].number != 0)
    read_counter (self, track, fields[TRACK_COUNTER].bytes);
}

/* Descriptors repeat, and some say less than others. Of two that conflict, the first stands. */
void
sl_perfetto_describe_track (SlPerfetto *self, SlSlice descriptor)
{
  SlProtoField fields[N_TRACK_FIELDS];
  SlEventTrack *owner = NULL;
  SlEventTrack *track;

  sl_proto_index (descriptor, fields, N_TRACK_FIELDS);
  track =
      sl_event_tracks_find (self, (SlTrackKey){ SL_TRACK_BY_UUID, .id = fields[TRACK_UUID].value });
  if (fields[TRACK_THREAD].number != 0)
    owner = read_thread (self, fields[TRACK_THREAD].bytes, track);
  else if (fields[TRACK_PROCESS].number != 0)
    owner = read_process (self, fields[TRACK_PROCESS].bytes, track);
  offer_name (self, &track->name, fields[TRACK_ATRACE_NAME].bytes);
  offer_name (self, &track->name, fields[TRACK_STATIC_NAME].bytes);
  offer_name (self, &track->name, fields[TRACK_NAME].bytes);
  if (owner != NULL && owner->is_thread && owner->name == 0)
    owner->name = track->name;
  if (owner != NULL && !owner->is_thread && owner->process_name == 0)
    owner->process_name = track->name;
  if (!track->is_described || (owner != NULL && !track->has_process))
    read_identity (self, track, fields, owner);
}
