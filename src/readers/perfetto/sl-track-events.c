#include <glib/gi18n.h>

#include "readers/perfetto/sl-legacy-events.h"

/* Notes each TrackEvent on its track. */

#define BYTES_PER_EDGE 56
#define LOOK_AHEAD 6
#define EDGES_PER_FETCH 4096
#define BYTES_PER_FLOW 200
#define MAX_CATEGORIES_LENGTH 1000

enum
{
  TYPE_BEGIN = 1,
  TYPE_END,
  TYPE_INSTANT,
  TYPE_COUNTER,
};

#define BIT(number) (G_GUINT64_CONSTANT (1) << (number))
#define OLD_COUNTS                                                                                 \
  (BIT (SL_TRACK_EVENT_TIME) | BIT (SL_TRACK_EVENT_TIME_DELTA) |                                   \
   BIT (SL_TRACK_EVENT_THREAD_TIME) | BIT (SL_TRACK_EVENT_THREAD_TIME_DELTA) |                     \
   BIT (SL_TRACK_EVENT_INSTRUCTIONS) | BIT (SL_TRACK_EVENT_INSTRUCTIONS_DELTA))
#define EXTRA_VALUES (BIT (SL_TRACK_EVENT_EXTRA_VALUES) | BIT (SL_TRACK_EVENT_EXTRA_DOUBLES))
#define FLOWS                                                                                      \
  (BIT (SL_TRACK_EVENT_FLOWS) | BIT (SL_TRACK_EVENT_LAST_FLOWS) | BIT (SL_TRACK_EVENT_OLD_FLOWS) | \
   BIT (SL_TRACK_EVENT_OLD_LAST_FLOWS))
#define MORE_THAN_AN_EDGE (OLD_COUNTS | EXTRA_VALUES | FLOWS | BIT (SL_TRACK_EVENT_LEGACY))

guint32
sl_track_event_find_name (SlPerfetto *self, guint kind, guint64 id)
{
  guint32 name;

  if (!sl_generation_get_number (self->sequence->generation, kind, id, &name) && id != 0)
    sl_perfetto_warn (self, _ ("an event’s name or category is missing from the trace"));
  return name;
}

/* An outline's 0 is no id. Begins have one and ends have none, in no order that a processor could
 * predict, so this does not branch on it. */
static inline guint32
find_outlined_name (SlPerfetto *self, guint kind, guint32 id)
{
  guint32 name = sl_generation_guess_number (self->sequence->generation, kind, id) * (id != 0);

  return G_UNLIKELY ((name == 0) > (id == 0)) ? sl_track_event_find_name (self, kind, id) : name;
}

static void
add_category (SlPerfetto *self, SlTrackEvent *event, guint32 category)
{
  const SlInterner *strings = self->tables->strings;

  if (event->category != 0 &&
      sl_interner_get (strings, event->category)->length < MAX_CATEGORIES_LENGTH)
    {
      g_string_printf (self->scratch, "%s,%.*s", sl_interner_get_string (strings, event->category),
                       MAX_CATEGORIES_LENGTH, sl_interner_get_string (strings, category));
      event->category =
          sl_perfetto_intern (self, (SlSlice){ self->scratch->str, self->scratch->len });
    }
  else if (event->category == 0)
    event->category = category;
}

static inline void
add_category_ids (SlPerfetto *self, SlTrackEvent *event, const SlProtoField *field)
{
  SlProtoList list = { .packed = field->bytes };

  if (field->wire != SL_WIRE_BYTES)
    add_category (self, event, sl_track_event_find_name (self, SL_INTERNED_CATEGORY, field->value));
  for (guint64 id; field->wire == SL_WIRE_BYTES && sl_proto_list_next (&list, &id);)
    add_category (self, event, sl_track_event_find_name (self, SL_INTERNED_CATEGORY, id));
}

static void
read_labels (SlPerfetto *self, SlTrackEvent *event)
{
  SlSlice rest = event->message;

  for (SlProtoField field; sl_proto_next (&rest, &field);)
    if (field.number == SL_TRACK_EVENT_NAME_ID)
      event->name = sl_track_event_find_name (self, SL_INTERNED_EVENT_NAME, field.value);
    else if (field.number == SL_TRACK_EVENT_CATEGORY_IDS)
      add_category_ids (self, event, &field);
    else if (field.number == SL_TRACK_EVENT_NAME)
      event->name = sl_perfetto_intern (self, field.bytes);
    else if (field.number == SL_TRACK_EVENT_CATEGORIES)
      add_category (self, event, sl_perfetto_intern (self, field.bytes));
}

static inline SlEventTrack *
find_by_uuid (SlPerfetto *self, guint64 uuid)
{
  SlEventTrack **recent = &self->sequence->recent_track;

  if (G_UNLIKELY (*recent == NULL || (*recent)->key.id != uuid))
    *recent = sl_event_tracks_find (self, (SlTrackKey){ SL_TRACK_BY_UUID, .id = uuid });
  return *recent;
}

/* An event that has a type and names track 0 means the global one. */
G_ALWAYS_INLINE static inline SlEventTrack *
find_track (SlPerfetto *self, const SlTrackEvent *event)
{
  const SlSequence *sequence = self->sequence;

  if (event->uuid == 0 && sequence->has_thread &&
      (event->type == 0 || !(event->present & BIT (SL_TRACK_EVENT_TRACK))))
    return sl_event_tracks_find (
        self, (SlTrackKey){ SL_TRACK_OF_THREAD, sequence->tid, .pid = sequence->pid });
  return find_by_uuid (self, event->uuid);
}

/* Its offset is not the packet's, so that it does not show the event's arguments. */
static void
add_value (SlPerfetto *self, SlEventTrack *track, double value)
{
  if (track->is_thread_time && !self->keeps_text)
    return;
  *sl_vector_push (&track->values, SlTrackValue) =
      (SlTrackValue){ self->time, value, self->offset + self->packet->payload_start, self->clock,
                      self->sequence->generation->number };
  self->memory += BYTES_PER_EDGE;
}

static void
add_extra_values (SlPerfetto *self, const SlTrackEvent *event, gboolean are_doubles)
{
  guint32 tracks_field =
      are_doubles ? SL_TRACK_EVENT_EXTRA_DOUBLE_TRACKS : SL_TRACK_EVENT_EXTRA_TRACKS;
  const SlVector *defaults = &self->sequence->extra_tracks[are_doubles];
  SlProtoList uuids = sl_proto_list (event->message, tracks_field, SL_WIRE_VARINT);
  SlProtoList values =
      are_doubles ? sl_proto_list (event->message, SL_TRACK_EVENT_EXTRA_DOUBLES, SL_WIRE_FIXED64)
                  : sl_proto_list (event->message, SL_TRACK_EVENT_EXTRA_VALUES, SL_WIRE_VARINT);
  guint64 value;

  for (gsize i = 0; sl_proto_list_next (&values, &value); i++)
    {
      guint64 uuid = i < defaults->len ? sl_vector_at (defaults, guint64, i) : 0;

      if (event->present & BIT (tracks_field) ? sl_proto_list_next (&uuids, &uuid)
                                              : i < defaults->len)
        add_value (self, sl_event_tracks_find (self, (SlTrackKey){ SL_TRACK_BY_UUID, .id = uuid }),
                   are_doubles ? sl_proto_to_double (value) : (double) (gint64) value);
      else
        sl_perfetto_count_undrawn (self, sl_slice_of ("counter_value_without_track"), 1);
    }
}

/* Each is given whole, or as a delta that adds up along the sequence. */
static gboolean
read_old_count (const SlProtoField *whole, const SlProtoField *delta, guint64 *sum, guint64 *value)
{
  *value = delta->number != 0 ? *sum += delta->value : whole->value;
  return whole->number != 0 || delta->number != 0;
}

static void
read_old_counts (SlPerfetto *self, const SlTrackEvent *event, SlEventTrack *track)
{
  SlSequence *sequence = self->sequence;
  SlProtoField fields[SL_TRACK_EVENT_INSTRUCTIONS + 1];
  SlEventTrack *counter;
  guint64 value;

  sl_proto_index (event->message, fields, G_N_ELEMENTS (fields));
  if (read_old_count (&fields[SL_TRACK_EVENT_TIME], &fields[SL_TRACK_EVENT_TIME_DELTA],
                      &sequence->time, &value))
    {
      self->time = (gint64) (value * SL_NS_PER_US);
      self->clock = sl_trace_clocks_find (self->clocks, 0, SL_CLOCK_MONOTONIC);
    }
  if (read_old_count (&fields[SL_TRACK_EVENT_THREAD_TIME],
                      &fields[SL_TRACK_EVENT_THREAD_TIME_DELTA], &sequence->thread_time, &value) &&
      self->keeps_text)
    *sl_vector_push (&self->layout->thread_times, SlThreadTime) =
        (SlThreadTime){ (gint64) self->offset, (gint64) (value * SL_NS_PER_US) };
  if (!read_old_count (&fields[SL_TRACK_EVENT_INSTRUCTIONS],
                       &fields[SL_TRACK_EVENT_INSTRUCTIONS_DELTA], &sequence->instructions, &value))
    return;
  counter =
      sl_event_tracks_find (self, (SlTrackKey){ SL_TRACK_OF_INSTRUCTIONS, .id = track->number });
  counter->parent = track;
  counter->name = sl_perfetto_intern (self, sl_slice_of (SL_INSTRUCTIONS_COUNTER));
  add_value (self, counter, (double) (gint64) value);
}

void
sl_track_event_add_flow (SlPerfetto *self, SlTrackEvent *event, guint64 id, SlFlowRole role)
{
  *sl_vector_push (&self->flow_uses, SlFlowUse) =
      (SlFlowUse){ (gint64) (self->part->source + self->offset), id, role };
  self->memory += BYTES_PER_FLOW;
  event->has_flows = TRUE;
}

static void
add_flows (SlPerfetto *self, SlTrackEvent *event)
{
  static const struct
  {
    guint32 field;
    SlWire wire;
    SlFlowRole role;
  } kinds[] = {
    { SL_TRACK_EVENT_OLD_FLOWS, SL_WIRE_VARINT, SL_FLOW_GOES_THROUGH },
    { SL_TRACK_EVENT_FLOWS, SL_WIRE_FIXED64, SL_FLOW_GOES_THROUGH },
    { SL_TRACK_EVENT_OLD_LAST_FLOWS, SL_WIRE_VARINT, SL_FLOW_ENDS },
    { SL_TRACK_EVENT_LAST_FLOWS, SL_WIRE_FIXED64, SL_FLOW_ENDS },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      SlProtoList list = sl_proto_list (event->message, kinds[i].field, kinds[i].wire);

      for (guint64 id; (event->present & BIT (kinds[i].field)) && sl_proto_list_next (&list, &id);)
        sl_track_event_add_flow (self, event, id, kinds[i].role);
    }
}

static guint32
find_traits (SlPerfetto *self, guint32 category, guint8 reach)
{
  return sl_intern (&self->traits, &(SlTraits){ category, .scope = reach }, sizeof (SlTraits));
}

G_ALWAYS_INLINE inline void
sl_track_event_fill_edge (SlPerfetto *self,
                          const SlTrackEvent *event,
                          SlEdgeKind kind,
                          SlEdge *edge)
{
  guint32 number =
      (event->category | event->reach) != 0 ? find_traits (self, event->category, event->reach) : 0;

  *edge = (SlEdge){ self->time, self->part->source + self->offset, number,     event->name,
                    kind,       event->has_flows != FALSE,         self->clock };
  self->memory += BYTES_PER_EDGE;
}

static inline SlEdge *
push_edge (SlVector *edges)
{
  SlEdge *edge = sl_vector_push (edges, SlEdge);

  __builtin_prefetch (edge + MIN (LOOK_AHEAD, edges->capacity - edges->len), 1);
  if (G_UNLIKELY (edges->len % EDGES_PER_FETCH == 1 && edges->len > 1))
    sl_fetch_pages (edge, MIN (EDGES_PER_FETCH, edges->capacity - edges->len) * sizeof *edge);
  return edge;
}

static void
add_counter_value (SlPerfetto *self, const SlTrackEvent *event, SlEventTrack *track)
{
  SlProtoField exact = sl_proto_get (event->message, SL_TRACK_EVENT_VALUE);

  add_value (self, track,
             exact.number != 0
                 ? (double) (gint64) exact.value
                 : sl_proto_to_double (sl_proto_get (event->message, SL_TRACK_EVENT_DOUBLE).value));
}

G_ALWAYS_INLINE static inline SlTrackEvent
begin_event (SlPerfetto *self, SlSlice message, const SlEventOutline *outline)
{
  SlTrackEvent event = { message, outline->present,
                         outline->present & BIT (SL_TRACK_EVENT_TRACK) ? outline->uuid
                                                                       : self->sequence->track,
                         .type = outline->type };

  self->batch.n_events++;
  if (outline->has_other_labels)
    return event;
  event.name = find_outlined_name (self, SL_INTERNED_EVENT_NAME, outline->name_id);
  if (outline->category_id != 0)
    event.category = find_outlined_name (self, SL_INTERNED_CATEGORY, outline->category_id);
  return event;
}

static inline gboolean
is_edge (guint type)
{
  return type >= TYPE_BEGIN && type <= TYPE_INSTANT;
}

G_ALWAYS_INLINE static inline void
add_edge (SlPerfetto *self, const SlTrackEvent *event, SlEventTrack *track)
{
  sl_track_event_fill_edge (self, event, SL_EDGE_BEGIN + event->type - TYPE_BEGIN,
                            push_edge (&track->edges));
}

G_NO_INLINE static void
read_any_event (SlPerfetto *self, SlSlice message, const SlEventOutline *outline)
{
  SlTrackEvent event = begin_event (self, message, outline);
  SlEventTrack *track;

  if (outline->has_other_labels)
    read_labels (self, &event);
  track = find_track (self, &event);
  if (G_UNLIKELY (event.present & OLD_COUNTS))
    read_old_counts (self, &event, track);
  if (G_UNLIKELY (!self->packet->has_time &&
                  !(event.present & (BIT (SL_TRACK_EVENT_TIME) | BIT (SL_TRACK_EVENT_TIME_DELTA)))))
    {
      sl_perfetto_warn (self, _ ("skipped an event that has no time"));
      return;
    }
  for (guint are_doubles = FALSE; are_doubles <= TRUE && (event.present & EXTRA_VALUES);
       are_doubles++)
    if (event.present &
        BIT (are_doubles ? SL_TRACK_EVENT_EXTRA_DOUBLES : SL_TRACK_EVENT_EXTRA_VALUES))
      add_extra_values (self, &event, (gboolean) are_doubles);
  if (event.present & FLOWS)
    add_flows (self, &event);
  if (G_UNLIKELY (event.present & BIT (SL_TRACK_EVENT_LEGACY)) &&
      sl_legacy_event_read (self, &event, &track))
    return;
  if (is_edge (event.type))
    add_edge (self, &event, track);
  else if (event.type == TYPE_COUNTER)
    add_counter_value (self, &event, track);
  else
    sl_perfetto_count_undrawn (self, sl_slice_of ("track_event_of_other_type"), 1);
}

void
sl_perfetto_read_event (SlPerfetto *self, SlSlice message, const SlEventOutline *outline)
{
  if (G_UNLIKELY (!outline->is_sound))
    sl_perfetto_warn (self, _ ("skipped an event that is damaged"));
  else if (outline->has_other_labels || (outline->present & MORE_THAN_AN_EDGE) ||
           !is_edge (outline->type) || !self->packet->has_time)
    read_any_event (self, message, outline);
  else
    {
      /* Most events are this plain, and can stay in registers. */
      SlTrackEvent event = begin_event (self, message, outline);

      add_edge (self, &event, find_track (self, &event));
    }
}
