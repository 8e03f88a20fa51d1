#pragma once

#include <stdbool.h>

#include "readers/perfetto/sl-perfetto-fields.h"
#include "readers/perfetto/sl-protobuf.h"

/* One TracePacket. A trace is a run of them: each a 0x0a, its length, and that many bytes. */

#define SL_PACKET_TAG '\n'
#define SL_MAX_PACKET_SIZE ((gsize) 256 << 20)

/* It is small, because each passes from one thread to another. */
typedef struct
{
  const char *start;
  guint64 time;
  guint32 size;          /* with its tag and length */
  guint32 payload_start; /* of that field's tag */
  guint32 clock;
  guint32 sequence;
  guint32 machine;
  guint32 kind; /* the number of the field that is its payload, or 0 */
  SlSlice payload;
  bool has_time;
  bool has_interned;
  bool has_settings; /* a snapshot, defaults or a descriptor */
  bool clears_state;
  bool needs_state;
  bool follows_loss;
  bool is_familiar; /* it has a field that we read */
} SlPacket;

/* The fields of a whole packet. */
static inline SlSlice
sl_packet_get_body (const SlPacket *packet)
{
  SlSlice whole = { packet->start, packet->size };
  SlProtoField field = { 0 };

  sl_proto_next (&whole, &field);
  return field.bytes;
}

/* The last of a field that is a message. It has no data if there is none. */
static inline SlSlice
sl_packet_get_setting (const SlPacket *packet, guint32 number)
{
  return G_UNLIKELY (packet->has_settings)
             ? sl_proto_get (sl_packet_get_body (packet), number).bytes
             : (SlSlice){ 0 };
}

/* What a TrackEvent says without the state of its sequence. */
typedef struct
{
  guint64 present; /* a bit for each field below 64 */
  guint64 uuid;
  guint32 name_id;
  guint32 category_id;
  guint8 type;
  bool is_sound;
  bool has_other_labels; /* than those two ids hold */
} SlEventOutline;

void sl_event_outline_parse (SlEventOutline *outline, SlSlice event);

typedef enum
{
  SL_PACKET_WHOLE,
  SL_PACKET_CUT,
  SL_PACKET_DAMAGED,
} SlPacketState;

SlPacketState sl_packet_parse (SlPacket *packet, SlSlice bytes);

/* The first whole packet that is sure enough to go on from after damage, or the first that is cut
 * unless @is_all. It is the end of @bytes if there is neither. */
const char *sl_packet_find (SlSlice bytes, gboolean is_all, gboolean *is_whole);

/* Whether the first bytes of a file are packets. */
gboolean sl_packets_match (SlSlice head);
