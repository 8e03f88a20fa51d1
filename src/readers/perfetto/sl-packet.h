#pragma once

#include <stdbool.h>

#include "readers/perfetto/sl-perfetto-fields.h"
#include "readers/perfetto/sl-protobuf.h"

/* One TracePacket. A trace is a run of them: each a 0x0a, its length, and that many bytes. */

#define SL_PACKET_TAG '\n'
#define SL_MAX_PACKET_SIZE ((gsize) 256 << 20)

typedef struct
{
  gsize size; /* with its tag and length */
  SlSlice body;
  guint64 time;
  guint32 clock;
  guint32 sequence;
  guint32 machine;
  guint32 kind; /* the number of the field that is its payload, or 0 */
  SlSlice payload;
  const char *payload_tag;
  SlSlice snapshot;
  SlSlice defaults;
  SlSlice descriptor;
  bool has_time;
  bool has_interned;
  bool clears_state;
  bool needs_state;
  bool follows_loss;
  bool is_familiar; /* it has a field that we read */
} SlPacket;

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
