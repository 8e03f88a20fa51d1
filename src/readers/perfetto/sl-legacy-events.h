#pragma once

#include "readers/perfetto/sl-perfetto-private.h"

/* The TrackEvent in hand. */
typedef struct
{
  SlSlice message;
  guint64 present; /* a bit for each field below 64 */
  guint64 uuid;
  guint type;
  guint32 name;
  guint32 category;
  guint8 reach;
  gboolean has_flows;
} SlTrackEvent;

/* An interned name or category, or else 0 and a warning. */
guint32 sl_track_event_find_name (SlPerfetto *self, guint kind, guint64 id);
void sl_track_event_add_flow (SlPerfetto *self, SlTrackEvent *event, guint64 id, SlFlowRole role);
void sl_track_event_fill_edge (SlPerfetto *self,
                               const SlTrackEvent *event,
                               SlEdgeKind kind,
                               SlEdge *edge);

/* Reads the part of an event that stands for Trace Event JSON. It may change @track. FALSE if that
 * has no phase, and the event's type is still to be followed. */
gboolean sl_legacy_event_read (SlPerfetto *self, SlTrackEvent *event, SlEventTrack **track);
