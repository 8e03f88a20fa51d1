#include "readers/perfetto/sl-packet.h"

/* Real packets have about ten fields. The limit keeps the search after damage linear. */
#define MAX_FIELDS 64
#define MAX_SIZE_AFTER_DAMAGE ((gsize) 1 << 20)
#define SURE_FROM_START 3
#define SURE_AFTER_DAMAGE 8

enum
{
  FLAG_CLEARED = 1,
  FLAG_NEEDS_STATE = 2,
};

/* Each of these two returns whether it knows the field. */
G_ALWAYS_INLINE static inline gboolean
take_number (SlPacket *self, const SlProtoField *field)
{
  switch (field->number)
    {
    case SL_PACKET_TIME:
      self->time = field->value;
      self->has_time = TRUE;
      return TRUE;
    case SL_PACKET_SEQUENCE:
      self->sequence = (guint32) field->value;
      return TRUE;
    case SL_PACKET_FLAGS:
      self->clears_state |= (field->value & FLAG_CLEARED) != 0;
      self->needs_state = (field->value & FLAG_NEEDS_STATE) != 0;
      return TRUE;
    case SL_PACKET_CLEARED:
      self->clears_state |= field->value != 0;
      return TRUE;
    case SL_PACKET_DROPPED:
      self->follows_loss = field->value != 0;
      return TRUE;
    case SL_PACKET_CLOCK:
      self->clock = (guint32) field->value;
      return TRUE;
    case SL_PACKET_MACHINE:
      self->machine = (guint32) field->value;
      return TRUE;
    default:
      return field->number == SL_PACKET_USER;
    }
}

G_ALWAYS_INLINE static inline gboolean
take_message (SlPacket *self, const SlProtoField *field)
{
  switch (field->number)
    {
    case SL_PACKET_INTERNED:
      self->has_interned = TRUE;
      return TRUE;
    case SL_PACKET_SNAPSHOT:
    case SL_PACKET_DEFAULTS:
    case SL_PACKET_DESCRIPTOR:
      self->has_settings = TRUE;
      return TRUE;
    case SL_PACKET_EVENT:
    case SL_PACKET_FTRACE:
    case SL_PACKET_PROCESS_TREE:
    case SL_PACKET_PERF_SAMPLE:
    case SL_PACKET_PROCESS:
    case SL_PACKET_THREAD:
    case SL_PACKET_ZLIB:
    case SL_PACKET_ZSTD:
      self->kind = field->number;
      self->payload = field->bytes;
      return TRUE;
    default:
      return FALSE;
    }
}

/* FALSE if it is a field that we know, of the wrong type. */
static inline gboolean
take_field (SlPacket *self, const SlProtoField *field)
{
  if (field->wire == SL_WIRE_BYTES ? take_message (self, field)
                                   : field->wire == SL_WIRE_VARINT && take_number (self, field))
    return self->is_familiar = TRUE;
  if (take_message (self, field) || take_number (self, field))
    return FALSE;
  if (field->wire == SL_WIRE_BYTES && self->kind == 0)
    {
      self->kind = field->number;
      self->payload = field->bytes;
    }
  return TRUE;
}

/* A quicker way for the fields that nearly every packet has. */
G_ALWAYS_INLINE static inline gboolean
take_usual_field (SlPacket *self, SlSlice *rest)
{
  const char *start = rest->data;
  SlProtoField field;

  if (sl_proto_next_if (rest, SL_PACKET_TIME, SL_WIRE_VARINT, &field))
    return take_number (self, &field);
  if (sl_proto_next_if (rest, SL_PACKET_SEQUENCE, SL_WIRE_VARINT, &field))
    return take_number (self, &field);
  if (sl_proto_next_if (rest, SL_PACKET_FLAGS, SL_WIRE_VARINT, &field))
    return take_number (self, &field);
  if (!sl_proto_next_if (rest, SL_PACKET_EVENT, SL_WIRE_BYTES, &field))
    return FALSE;
  self->payload_start = (guint32) (start - self->start);
  return take_message (self, &field);
}

SlPacketState
sl_packet_parse (SlPacket *self, SlSlice bytes)
{
  const char *end = bytes.data + bytes.length;
  const char *body;
  guint64 length;
  SlProtoField field;
  SlSlice rest;

  if (bytes.length > 0 && *bytes.data != SL_PACKET_TAG)
    return SL_PACKET_DAMAGED;
  self->size = 0;
  if (bytes.length == 0 || (body = sl_proto_read_varint (bytes.data + 1, end, &length)) == NULL)
    return bytes.length > SL_MAX_VARINT_SIZE ? SL_PACKET_DAMAGED : SL_PACKET_CUT;
  if (length > SL_MAX_PACKET_SIZE)
    return SL_PACKET_DAMAGED;
  rest = (SlSlice){ body, MIN (length, (gsize) (end - body)) };
  *self = (SlPacket){ bytes.data, .size = (guint32) ((gsize) (body - bytes.data) + length) };
  for (guint i = 0; i < MAX_FIELDS && rest.length > 0; i++, body = rest.data)
    if (G_LIKELY (take_usual_field (self, &rest)))
      self->is_familiar = TRUE;
    else if (!sl_proto_next (&rest, &field))
      break;
    else if (!take_field (self, &field))
      return SL_PACKET_DAMAGED;
    else if (field.number == self->kind)
      self->payload_start = (guint32) (body - bytes.data);
  if (self->size > bytes.length)
    return SL_PACKET_CUT;
  return rest.length == 0 ? SL_PACKET_WHOLE : SL_PACKET_DAMAGED;
}

G_ALWAYS_INLINE static inline void
outline_field (SlEventOutline *self, const SlProtoField *field)
{
  self->present |= field->number < 64 ? G_GUINT64_CONSTANT (1) << field->number : 0;
  if (field->number == SL_TRACK_EVENT_TYPE)
    self->type = (guint8) MIN (field->value, G_MAXUINT8);
  else if (field->number == SL_TRACK_EVENT_TRACK)
    self->uuid = field->value;
  else if (field->number == SL_TRACK_EVENT_NAME_ID && field->value <= G_MAXUINT32)
    self->name_id = (guint32) field->value;
  else if (field->number == SL_TRACK_EVENT_CATEGORY_IDS && field->value - 1 < G_MAXUINT32 &&
           self->category_id == 0)
    self->category_id = (guint32) field->value;
  else if (field->number == SL_TRACK_EVENT_NAME || field->number == SL_TRACK_EVENT_NAME_ID ||
           field->number == SL_TRACK_EVENT_CATEGORIES ||
           field->number == SL_TRACK_EVENT_CATEGORY_IDS)
    self->has_other_labels = TRUE;
}

G_ALWAYS_INLINE static inline gboolean
outline_usual_field (SlEventOutline *self, SlSlice *rest, guint32 number, SlWire wire)
{
  SlProtoField field;

  if (!sl_proto_next_if (rest, number, wire, &field))
    return FALSE;
  outline_field (self, &field);
  return TRUE;
}

void
sl_event_outline_parse (SlEventOutline *self, SlSlice event)
{
  SlProtoField field;

  *self = (SlEventOutline){ 0 };
  while (event.length > 0)
    if (outline_usual_field (self, &event, SL_TRACK_EVENT_TYPE, SL_WIRE_VARINT) ||
        outline_usual_field (self, &event, SL_TRACK_EVENT_NAME_ID, SL_WIRE_VARINT) ||
        outline_usual_field (self, &event, SL_TRACK_EVENT_ANNOTATIONS, SL_WIRE_BYTES) ||
        outline_usual_field (self, &event, SL_TRACK_EVENT_CATEGORY_IDS, SL_WIRE_VARINT) ||
        outline_usual_field (self, &event, SL_TRACK_EVENT_TRACK, SL_WIRE_VARINT))
      continue;
    else if (sl_proto_next (&event, &field))
      outline_field (self, &field);
    else
      return;
  self->is_sound = TRUE;
}

const char *
sl_packet_find (SlSlice bytes, gboolean is_all, gboolean *is_whole)
{
  const char *end = bytes.data + bytes.length;

  for (const char *p = bytes.data; (p = memchr (p, SL_PACKET_TAG, (gsize) (end - p))) != NULL; p++)
    {
      SlPacket packet;
      SlPacketState state = sl_packet_parse (&packet, (SlSlice){ p, (gsize) (end - p) });

      if (state == SL_PACKET_DAMAGED || packet.size > MAX_SIZE_AFTER_DAMAGE)
        continue;
      *is_whole = state == SL_PACKET_WHOLE && (is_all || p + packet.size < end);
      if (!*is_whole && !is_all)
        return p;
      if (*is_whole &&
          (packet.has_time || packet.sequence != 0 || packet.kind == SL_PACKET_ZLIB ||
           packet.kind == SL_PACKET_ZSTD) &&
          (p + packet.size == end || p[packet.size] == SL_PACKET_TAG))
        return p;
    }
  *is_whole = FALSE;
  return end;
}

/* The familiar ones among the whole packets that start @rest, which it moves past them. */
static guint
count_packets (SlSlice *rest, SlPacketState *state)
{
  SlPacket packet;
  guint count = 0;

  while ((*state = sl_packet_parse (&packet, *rest)) == SL_PACKET_WHOLE)
    {
      count += packet.is_familiar;
      *rest = (SlSlice){ rest->data + packet.size, rest->length - packet.size };
    }
  return count;
}

/* A packet of compressed ones may be longer than the head. */
static gboolean
starts_long_packet (SlSlice rest)
{
  const char *end = rest.data + rest.length;
  const char *p = rest.length > 0 ? rest.data + 1 : end;
  guint64 length;
  guint64 tag;
  guint64 inner;

  if ((p = sl_proto_read_varint (p, end, &length)) == NULL)
    return FALSE;
  rest = (SlSlice){ p, (gsize) (end - p) };
  for (SlProtoField field; sl_proto_next (&rest, &field);)
    continue;
  return (p = sl_proto_read_varint (rest.data, end, &tag)) != NULL && (tag & 7) == SL_WIRE_BYTES &&
         sl_proto_read_varint (p, end, &inner) != NULL && inner < length && inner > length / 2;
}

static gboolean
has_control_bytes (SlSlice head)
{
  for (gsize i = 0; i < head.length; i++)
    if ((guint8) head.data[i] < ' ' && !g_ascii_isspace (head.data[i]))
      return TRUE;
  return FALSE;
}

/* Text may start with a newline too, so it takes more than one packet, or bytes that text lacks. */
gboolean
sl_packets_match (SlSlice head)
{
  SlSlice rest = head;
  SlPacketState state;
  guint count = count_packets (&rest, &state);
  gboolean is_whole;

  if (count >= SURE_FROM_START)
    return TRUE;
  if (g_utf8_validate_len (head.data, MIN (head.length, 1024), NULL) &&
      !has_control_bytes ((SlSlice){ head.data, MIN (head.length, 1024) }))
    return FALSE;
  if (count > 0 || (state == SL_PACKET_CUT && starts_long_packet (rest)))
    return TRUE;
  rest.data = sl_packet_find (head, TRUE, &is_whole);
  rest.length = (gsize) (head.data + head.length - rest.data);
  return count_packets (&rest, &state) >= SURE_AFTER_DAMAGE;
}
