#pragma once

#include "model/sl-reader.h"

/* Reads what a trace's events say beyond their spans and samples, whatever their documents' format.
 * Without kept text they say nothing. Reading in file order is fastest. Use one for each thread. */
typedef struct _SlEventReader SlEventReader;

SlEventReader *sl_event_reader_new (SlTrace *trace);
void sl_event_reader_free (SlEventReader *reader);

/* Each of these is about the one event at a span's or sample's @source. */
void sl_event_reader_visit (SlEventReader *reader,
                            guint64 source,
                            SlArgumentVisitor visitor,
                            gpointer data);
char *sl_event_reader_dup_fact (SlEventReader *reader, guint64 source, SlEventFact fact);

/* Whether @test holds for any key or value among its arguments, however deep. */
typedef gboolean (*SlTextTest) (const char *text, gconstpointer data);

gboolean sl_event_reader_find_text (SlEventReader *reader,
                                    guint64 source,
                                    SlTextTest test,
                                    gconstpointer data);

/* Both append arguments as strict JSON. Those of an item's end event win over its own. */
void sl_event_reader_write_event_args (SlEventReader *reader, guint64 source, GString *out);
void sl_event_reader_write_args (SlEventReader *reader, SlItem item, GString *out);

/* The time for which an interval's thread ran. FALSE if its events do not say. */
gboolean sl_event_reader_read_cpu_time (SlEventReader *reader, SlItem item, SlTimeSum *time);

/* Appends a sample's value as a JSON number, with the digits that the file has. */
void sl_event_reader_write_value (SlEventReader *reader,
                                  SlCounter *counter,
                                  const SlSample *sample,
                                  GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlEventReader, sl_event_reader_free)
