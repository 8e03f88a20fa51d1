#pragma once

#include "model/sl-document.h"

/* Writes a converter's events as a document's Trace Event JSON. Times are ticks, and text is valid
 * UTF-8. */
typedef struct _SlEmitter SlEmitter;

/* What the trace will need for one event, however well its text packs. */
#define SL_EMITTED_EVENT_MEMORY 56

/* A pid or tid. One above the largest in a trace may not fit 64 bits. */
typedef __int128_t SlEmittedId;

typedef struct
{
  SlEmittedId pid;
  SlEmittedId tid;
  SlSlice name;
  gint64 start;
  gint64 end;
  SlSlice args; /* a JSON object, or empty */
} SlEmittedInterval;

SlEmitter *sl_emitter_new (SlDocument *document, SlAxis axis);
void sl_emitter_free (SlEmitter *emitter);

/* These number processes and lanes as they are first met, and name them. */
SlEmittedId sl_emitter_get_pid (SlEmitter *emitter, SlSlice process);
SlEmittedId sl_emitter_get_tid (SlEmitter *emitter, SlEmittedId pid, SlSlice lane);

/* For a converter that numbers the lanes of pid 0 itself: names one @prefix and its number, once.
 */
void sl_emitter_name_lane (SlEmitter *emitter, SlEmittedId tid, const char *prefix);

void sl_emitter_name_process (SlEmitter *emitter, SlEmittedId pid, SlSlice name);
void sl_emitter_sort_process (SlEmitter *emitter, SlEmittedId pid, int index);
void sl_emitter_add_interval (SlEmitter *emitter, const SlEmittedInterval *interval);

/* @value is a JSON number, or null for a gap. @id, unless empty, tells namesakes apart. */
void sl_emitter_add_sample (SlEmitter *emitter,
                            SlEmittedId pid,
                            SlSlice name,
                            SlSlice id,
                            gint64 time,
                            SlSlice value);

/* The intervals and samples so far. */
guint64 sl_emitter_get_count (SlEmitter *emitter);

/* FALSE once the text is over the memory limit. From then on, events are dropped. */
gboolean sl_emitter_check (SlEmitter *emitter, GError **error);

/* @display_unit is for displayTimeUnit, and may be NULL. */
gboolean sl_emitter_finish (SlEmitter *emitter, const char *display_unit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlEmitter, sl_emitter_free)
