#include "readers/perfetto/sl-legacy-events.h"

#include "readers/perfetto/sl-annotations.h"
#include "readers/stacks/sl-stack-readers.h"

#define BYTES_PER_PENDING 150

enum
{
  FLOW_IN = 1,
  FLOW_OUT,
  FLOW_BOTH,
};

enum
{
  SCOPE_GLOBAL = 1,
  SCOPE_PROCESS = 2,
};

typedef struct
{
  SlPerfetto *load;
  SlTrackEvent *event;
  SlEventTrack *track;
  SlProtoField fields[SL_LEGACY_N_FIELDS];
  guint32 pid;
} Legacy;

static void
follow_overrides (Legacy *self)
{
  const SlProtoField *pid = &self->fields[SL_LEGACY_PID];
  const SlProtoField *tid = &self->fields[SL_LEGACY_TID];

  self->pid = self->track->has_process ? self->track->pid : self->load->sequence->pid;
  if (self->event->uuid != 0 || (pid->number == 0 && tid->number == 0))
    return;
  self->pid = pid->number != 0 ? (guint32) pid->value : self->pid;
  self->track = sl_event_tracks_find (
      self->load, tid->number != 0 && (gint32) tid->value != -1
                      ? (SlTrackKey){ SL_TRACK_OF_THREAD, (guint32) tid->value, .pid = self->pid }
                      : (SlTrackKey){ SL_TRACK_OF_PROCESS, .pid = self->pid });
}

static guint64
get_id (const Legacy *self)
{
  return self->fields[SL_LEGACY_ID].value | self->fields[SL_LEGACY_GLOBAL_ID].value |
         self->fields[SL_LEGACY_LOCAL_ID].value;
}

static gboolean
is_local (const Legacy *self)
{
  return self->fields[SL_LEGACY_LOCAL_ID].number != 0;
}

static void
add_edge (Legacy *self, SlEdgeKind kind)
{
  sl_track_event_fill_edge (self->load, self->event, kind,
                            sl_vector_push (&self->track->edges, SlEdge));
}

/* @label is what must agree besides the id. */
static void
add_async (Legacy *self, SlEdgeKind kind, guint32 label)
{
  SlTrackKey key = { SL_TRACK_OF_LEGACY_ID, get_id (self),
                     is_local (self) ? self->pid : G_MAXUINT64,
                     sl_perfetto_intern (self->load, self->fields[SL_LEGACY_ID_SCOPE].bytes),
                     label };

  self->track = sl_event_tracks_find (self->load, key);
  if (self->track->parent == NULL)
    self->track->parent =
        sl_event_tracks_find (self->load, (SlTrackKey){ SL_TRACK_OF_PROCESS, .pid = self->pid });
  add_edge (self, kind);
}

static void
add_instant (Legacy *self)
{
  guint64 scope = self->fields[SL_LEGACY_INSTANT_SCOPE].value;

  if (scope == SCOPE_GLOBAL || scope == SCOPE_PROCESS)
    self->event->reach = scope == SCOPE_GLOBAL ? SL_REACH_GLOBAL : SL_REACH_PROCESS;
  add_edge (self, SL_EDGE_INSTANT);
}

static void
add_complete (Legacy *self)
{
  gint64 duration = (gint64) self->fields[SL_LEGACY_DURATION].value;
  SlWholeSlice *slice = sl_vector_push (&self->track->slices, SlWholeSlice);

  sl_track_event_fill_edge (self->load, self->event, SL_EDGE_BEGIN, &slice->begin);
  slice->duration =
      duration >= 0 && duration < G_MAXINT64 / 2 / SL_NS_PER_US ? duration * SL_NS_PER_US : -1;
}

static SlPending *
add_pending (Legacy *self, SlVector *list)
{
  SlPending *pending = sl_vector_push (list, SlPending);

  *pending = (SlPending){ self->load->clock, .track = self->track };
  self->load->memory += BYTES_PER_PENDING;
  return pending;
}

static void
add_flow_point (Legacy *self, SlPointKind kind)
{
  SlPerfetto *load = self->load;
  SlIdSpace space = { is_local (self) ? self->pid : 0, (guint32) is_local (self),
                      load->part->placement.group, .category = self->event->category };

  add_pending (self, &load->legacy_flows)->point =
      (SlFlowPoint){ load->time,
                     get_id (self),
                     load->part->source + load->offset,
                     sl_interner_add (load->tables->spaces, &space, sizeof space)->id,
                     self->event->name,
                     .kind = kind };
}

static gboolean
is_named (const Legacy *self, const char *name)
{
  return g_str_equal (sl_interner_get_string (self->load->tables->strings, self->event->name),
                      name);
}

static SlSlice
find_annotation (const Legacy *self, const char *name, guint32 kind)
{
  const SlGeneration *generation = self->load->sequence->generation;
  SlSlice rest = self->event->message;

  for (SlProtoField field; sl_proto_find (&rest, SL_TRACK_EVENT_ANNOTATIONS, &field);)
    if (sl_slice_equal (sl_annotation_get_name (field.bytes, generation), name))
      return sl_proto_get (field.bytes, kind).bytes;
  return (SlSlice){ 0 };
}

static gboolean
add_profile_event (Legacy *self)
{
  SlSlice text = find_annotation (self, "data", SL_ANNOTATION_JSON);
  g_autofree char *data = sl_json_pad (text.data != NULL ? text.data : "", text.length);
  SlSlice value = sl_json_check ((SlSlice){ data, text.length });

  if ((!is_named (self, SL_PROFILE_EVENT) && !is_named (self, SL_PROFILE_CHUNK_EVENT)) ||
      value.data == NULL)
    return FALSE;
  add_pending (self, &self->load->profile_events)->profile_event =
      (SlProfileEvent){ self->load->time,
                        get_id (self),
                        { sl_json_pad (value.data, value.length), value.length },
                        .is_start = is_named (self, SL_PROFILE_EVENT) };
  self->load->memory += text.length;
  return TRUE;
}

static void
read_metadata (Legacy *self)
{
  guint32 name =
      sl_perfetto_intern (self->load, find_annotation (self, "name", SL_ANNOTATION_STRING));

  if (name != 0 && is_named (self, "thread_name") && self->track->is_thread)
    sl_event_tracks_find (
        self->load, (SlTrackKey){ SL_TRACK_OF_THREAD, self->track->tid, .pid = self->track->pid })
        ->name = name;
  else if (name != 0 && is_named (self, "process_name"))
    sl_event_tracks_find (self->load, (SlTrackKey){ SL_TRACK_OF_PROCESS, .pid = self->pid })
        ->process_name = name;
}

static void
count_undrawn (Legacy *self, guint8 phase)
{
  g_autofree char *name =
      g_strdup_printf ("legacy_phase_%c", g_ascii_isalnum (phase) ? phase : '?');

  sl_perfetto_count_undrawn (self->load, sl_slice_of (name), 1);
}

static void
follow_phase (Legacy *self, guint8 phase)
{
  switch (phase)
    {
    case 'B':
    case 'E':
      add_edge (self, phase == 'B' ? SL_EDGE_BEGIN : SL_EDGE_END);
      break;
    case 'X':
      add_complete (self);
      break;
    case 'i':
    case 'I':
    case 'R':
      add_instant (self);
      break;
    case 'b':
    case 'e':
    case 'n':
      add_async (self,
                 phase == 'b'   ? SL_EDGE_BEGIN
                 : phase == 'e' ? SL_EDGE_END
                                : SL_EDGE_INSTANT,
                 self->event->category);
      break;
    case 'S':
    case 'F':
    case 'T':
    case 'p':
      add_async (self,
                 phase == 'S'   ? SL_EDGE_BEGIN
                 : phase == 'F' ? SL_EDGE_END
                                : SL_EDGE_INSTANT,
                 ~self->event->name);
      break;
    case 's':
    case 't':
      add_flow_point (self, phase == 's' ? SL_POINT_START : SL_POINT_STEP);
      break;
    case 'f':
      add_flow_point (self, self->fields[SL_LEGACY_BIND_ENCLOSING].value != 0
                                ? SL_POINT_FINISH
                                : SL_POINT_FINISH_AT_NEXT);
      break;
    case 'M':
      read_metadata (self);
      break;
    default:
      if (phase != 'P' || !add_profile_event (self))
        count_undrawn (self, phase);
    }
}

gboolean
sl_legacy_event_read (SlPerfetto *load, SlTrackEvent *event, SlEventTrack **track)
{
  static const SlFlowRole roles[] = {
    [FLOW_IN] = SL_FLOW_BRANCHES, [FLOW_OUT] = SL_FLOW_STARTS, [FLOW_BOTH] = SL_FLOW_GOES_THROUGH
  };
  Legacy self = { load, event, .track = *track };
  guint64 direction;

  sl_proto_index (sl_proto_get (event->message, SL_TRACK_EVENT_LEGACY).bytes, self.fields,
                  SL_LEGACY_N_FIELDS);
  direction = self.fields[SL_LEGACY_FLOW_DIRECTION].value;
  if (event->name == 0)
    event->name = sl_track_event_find_name (load, SL_INTERNED_EVENT_NAME,
                                            self.fields[SL_LEGACY_NAME_ID].value);
  if (self.fields[SL_LEGACY_BIND_ID].number != 0 && direction >= FLOW_IN && direction <= FLOW_BOTH)
    sl_track_event_add_flow (load, event, self.fields[SL_LEGACY_BIND_ID].value, roles[direction]);
  follow_overrides (&self);
  *track = self.track;
  if (self.fields[SL_LEGACY_PHASE].value != 0)
    follow_phase (&self, (guint8) self.fields[SL_LEGACY_PHASE].value);
  return self.fields[SL_LEGACY_PHASE].value != 0;
}
