#pragma once

#include "model/builder/sl-sampling.h"
#include "readers/kernel/sl-kernel-block.h"
#include "readers/perfetto/sl-schema.h"
#include "readers/perfetto/sl-sequences.h"

/* What the reader's files share. It makes two passes. The first follows the packets in file order,
 * and notes events with readings of their own clocks. The second converts, sorts and pairs them,
 * because snapshots and descriptors may come late. */

#define SL_NS_PER_US 1000
#define SL_INSTRUCTIONS_COUNTER "instruction_count"

/* What a part keeps for finding arguments and for saving. */
typedef struct
{
  SlSequences *sequences;
  SlSchema *schema;
  SlVector thread_times;  /* SlThreadTime, sorted */
  SlVector kernel_events; /* SlFtraceEvent */
} SlPerfettoLayout;

typedef struct
{
  gint64 offset; /* within its event's packet */
  gint64 time;
} SlThreadTime;

typedef struct
{
  SlKernelRecord record;
  guint64 offset : 40;
  guint64 clock : 23;
  guint64 is_compact : 1; /* it does not name the thread that was running */
} SlFtraceEvent;

typedef enum
{
  SL_EDGE_BEGIN,
  SL_EDGE_END,
  SL_EDGE_INSTANT,
} SlEdgeKind;

typedef struct
{
  gint64 time;
  guint64 source : 40;
  guint64 traits : 24;
  guint32 name : 28;
  guint32 kind : 3;
  guint32 has_flows : 1;
  guint32 clock;
} SlEdge;

typedef struct
{
  SlEdge begin;
  gint64 duration;
} SlWholeSlice;

typedef struct
{
  gint64 time;
  double value;
  guint64 offset;
  guint32 clock;
  guint32 generation;
} SlTrackValue;

typedef enum
{
  SL_TRACK_BY_UUID,
  SL_TRACK_OF_THREAD,
  SL_TRACK_OF_PROCESS,
  SL_TRACK_OF_LEGACY_ID,
  SL_TRACK_OF_INSTRUCTIONS,
} SlTrackKind;

typedef struct
{
  guint64 kind;
  guint64 id; /* a uuid, a tid or a legacy id */
  guint64 pid;
  guint32 scope; /* these two are of a legacy id */
  guint32 label;
} SlTrackKey;

/* One stack of slices, or one counter. */
struct _SlEventTrack
{
  SlTrackKey key;
  guint32 number;
  SlVector edges;  /* SlEdge */
  SlVector slices; /* SlWholeSlice */
  SlVector values; /* SlTrackValue */

  gboolean is_described;
  guint32 name;
  SlEventTrack *parent;
  gboolean has_process;
  gboolean is_thread;
  gboolean is_apart; /* from its thread's other tracks */
  guint32 pid;
  guint64 tid;
  guint32 process_name;
  guint32 labels;
  const SlEventTrack *first_namer; /* of a thread or process */
  gboolean is_reused;
  guint child_order;
  gint32 rank;
  guint64 merge_key; /* siblings that share it and their name share a lane */
  gboolean is_thread_time;
  gboolean is_incremental;
  gint64 multiplier;

  guint64 n_timeless; /* events whose time could not be converted */
  guint32 lane;
  gboolean shares_lane;
};

typedef enum
{
  SL_FLOW_GOES_THROUGH,
  SL_FLOW_STARTS,
  SL_FLOW_BRANCHES, /* it arrives, and may arrive elsewhere too */
  SL_FLOW_ENDS,
} SlFlowRole;

typedef struct
{
  gint64 source;
  guint64 id;
  SlFlowRole role;
} SlFlowUse;

/* Where the event at @source went. */
typedef struct
{
  gint64 source;
  gint64 time;
  guint64 slice_source;
  guint32 lane;
} SlFlowAnchor;

/* What waits for its clock to be known, and for its track's lane unless that is NULL. */
typedef struct
{
  guint32 clock;
  SlEventTrack *track;
  union
  {
    SlFlowPoint point;
    SlProfileEvent profile_event;
    SlRawStackSample sample;
  };
} SlPending;

typedef struct _SlFtrace SlFtrace;
typedef struct _SlPerfFrames SlPerfFrames;

typedef struct
{
  const SlReading *reading;
  const SlTables *tables;
  SlPart *part;
  SlPerfettoLayout *layout;
  gboolean keeps_text;
  SlBatch batch;
  SlInternCache strings;
  SlInternCache traits;
  SlTraceClocks *clocks;
  SlInterner *track_keys;
  GPtrArray *tracks;
  SlVector flow_uses;
  SlVector flow_anchors;
  SlVector legacy_flows; /* these three hold SlPending */
  SlVector profile_events;
  SlVector samples;
  SlFtrace *ftrace;
  SlPerfFrames *frames;
  GHashTable *undrawn; /* counts by string number */
  GString *scratch;
  gboolean has_global_tracks;
  gboolean has_machine;
  guint32 machine;
  gsize memory; /* an estimate for the vectors */
  guint64 memory_limit;

  /* The packet in hand. */
  const SlPacket *packet;
  guint64 offset;
  guint64 file_offset;
  SlSequence *sequence;
  gint64 time;
  guint32 clock;
} SlPerfetto;

static inline guint32
sl_perfetto_intern (SlPerfetto *self, SlSlice text)
{
  return text.length > 0 ? sl_intern_text (&self->strings, text.data, text.length) : 0;
}

/* Where a byte of the packet in hand lies in the document. */
static inline guint64
sl_perfetto_locate (const SlPerfetto *self, const char *byte)
{
  return self->offset + (guint64) (byte - self->packet->start);
}

guint32 sl_perfetto_find_lane (SlPerfetto *self, guint32 pid, guint64 tid);
void sl_perfetto_add_meta (SlPerfetto *self, guint32 lane, SlMetaKind kind, gint64 value);
void sl_perfetto_count_undrawn (SlPerfetto *self, SlSlice name, guint64 count);

/* It names the packet in hand. */
void sl_perfetto_warn (SlPerfetto *self, const char *message);

/* As sl_trace_clocks_convert(), with a warning if that fails. */
gboolean sl_perfetto_convert (SlPerfetto *self, guint32 clock, gint64 *time);
void sl_perfetto_count_timeless (SlPerfetto *self, guint64 count);
gboolean sl_perfetto_flush (SlPerfetto *self, GError **error);

/* Tracks. The first makes one if there is none, and the second returns NULL. */
SlEventTrack *sl_event_tracks_find (SlPerfetto *self, SlTrackKey key);
SlEventTrack *sl_event_tracks_look_up (SlPerfetto *self, SlTrackKey key);
void sl_event_track_free (SlEventTrack *track);

/* The first pass: each takes a message of the packet in hand. */
void sl_perfetto_describe_track (SlPerfetto *self, SlSlice descriptor);
void sl_perfetto_describe_thread (SlPerfetto *self, SlSlice descriptor);
void sl_perfetto_describe_process (SlPerfetto *self, SlSlice descriptor);
void sl_perfetto_read_event (SlPerfetto *self, SlSlice event, const SlEventOutline *outline);
void sl_perfetto_read_sampler (SlPerfetto *self, SlSlice defaults);
void sl_perfetto_read_sample (SlPerfetto *self, SlSlice sample);

/* The second pass, in order. The kernel's events come after the first. */
void sl_perfetto_gather_edges (SlPerfetto *self);
void sl_perfetto_assign_lanes (SlPerfetto *self);
gboolean sl_perfetto_pair_slices (SlPerfetto *self, GError **error);
void sl_perfetto_add_flows (SlPerfetto *self);
gboolean sl_perfetto_add_counters (SlPerfetto *self, GError **error);
gboolean sl_perfetto_add_stacks (SlPerfetto *self, GError **error);

/* The process of a track, and the names of the tracks between, or an empty text. */
char *sl_event_track_dup_path (SlPerfetto *self, const SlEventTrack *track, guint32 *pid);

/* Each is NULL for what is only bookkeeping, and gives the number where it knows no name. */
char *sl_packet_kind_dup_name (guint32 kind);
char *sl_ftrace_kind_dup_name (guint32 kind);

/* As in SlReader. */
void sl_perfetto_visit_arguments (SlLookup *lookup);
gboolean sl_perfetto_read_fact (SlLookup *lookup, SlEventFact fact, GString *out);
