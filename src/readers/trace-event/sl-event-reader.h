#pragma once

#include "model/sl-trace.h"
#include "readers/trace-event/sl-event.h"

/* Reads single events back from a trace's kept text. It holds a few unpacked blocks, so reading in
 * file order is fastest. Use one for each thread. */
typedef struct _SlEventReader SlEventReader;

SlEventReader *sl_event_reader_new (SlTrace *trace);
void sl_event_reader_free (SlEventReader *reader);

/* The event at a span's or sample's source, valid until the next call. NULL without kept text. */
const SlEvent *sl_event_reader_read (SlEventReader *reader, guint64 source);

/* Appends the item's arguments as strict JSON. Those of its end event win over its own. */
void sl_event_reader_write_args (SlEventReader *reader, SlItem item, GString *out);

/* The time for which an interval's thread ran. FALSE if its events do not say. */
gboolean sl_event_reader_read_cpu_time (SlEventReader *reader, SlItem item, SlTimeSum *time);

/* Appends a sample's value as a JSON number, with the digits that the file has. */
void sl_event_reader_write_value (SlEventReader *reader,
                                  SlCounter *counter,
                                  const SlSample *sample,
                                  GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlEventReader, sl_event_reader_free)
