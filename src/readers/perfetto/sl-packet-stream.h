#pragma once

#include "model/sl-reader.h"
#include "readers/perfetto/sl-packet.h"

/* Reads the whole packets of an input, and those inside compressed ones in their place. Only they
 * make the document's text, so damage is a problem of its container. */

typedef struct
{
  SlPacket packet;
  SlEventOutline event; /* if that is its payload */
  guint64 file_offset;
} SlFoundPacket;

typedef struct
{
  /* It runs while the next are read, so it must not use the builder's batches or the part's length.
   * @offset is that of the first in the document. */
  void (*visit) (const SlFoundPacket *packets, gsize count, guint64 offset, gpointer data);

  /* Called between visits. FALSE ends the reading. */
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
