#pragma once

#include "model/sl-trace.h"

/* The pieces of events that are written from the trace. */

/* Returns where the next event goes. */
typedef GString *(*SlEventStart) (gpointer data);

/* An event's phase, name and ids, without its closing brace. A @tid of NULL is the pid. */
GString *sl_write_event_head (GString *out,
                              char phase,
                              const char *name,
                              SlProcess *process,
                              const char *tid);

/* The events that give a lane the name that it has in the trace, and a process a place. */
void sl_write_thread_name (SlProcess *process, const char *tid, const char *name, GString *out);
void sl_write_process_name (SlProcess *process, GString *out);
void sl_write_process_labels (SlProcess *process, GString *out);
void sl_write_process_place (SlProcess *process, gint64 place, GString *out);
