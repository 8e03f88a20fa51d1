#pragma once

#include "model/sl-reader.h"
#include "readers/perfetto/sl-packet.h"

/* Reads the whole packets of an input, and those inside compressed ones in their place. Only they
 * make the document's text, so damage is a problem of its container. */

typedef struct
{
  /* @offset is in the document, and @file_offset in the file. */
  void (*packet) (const SlPacket *packet, guint64 offset, guint64 file_offset, gpointer data);

  /* Called now and then. FALSE ends the reading. */
  gboolean (*check) (gpointer data, GError **error);
} SlPacketVisitor;

gboolean sl_packet_stream_read (const SlReading *reading,
                                const SlPacketVisitor *visitor,
                                gpointer data,
                                GError **error);

void sl_problems_add_at_byte (SlProblems *problems,
                              const char *file,
                              const char *message,
                              guint64 offset);
