#pragma once

#include "model/sl-reader.h"

/* Makes the records of a reader that meets its events one by one, and hands them to the builder in
 * batches. Times are ticks, and text is valid UTF-8. An event's @offset says where its document has
 * it: offsets rise, and no two events share one. */
typedef struct _SlEmitter SlEmitter;

/* What the trace will need for one event. */
#define SL_EMITTED_EVENT_MEMORY 56

/* The one series of each counter, and so the key of a sample's argument. */
#define SL_EMITTED_SERIES "Value"

/* A pid or tid. One above the largest in a trace may not fit 64 bits. */
typedef __int128_t SlEmittedId;

typedef struct
{
  guint64 offset;
  SlEmittedId pid;
  SlEmittedId tid;
  SlSlice name;
  gint64 start;
  gint64 end;
  SlSlice category;
  guint flags; /* SL_SPAN_INSTANT, SL_SPAN_UNFINISHED or neither; with one, it ends at its start */
  gint64 correlation; /* ties a GPU's work to its launch, unless it is 0 */
} SlEmittedInterval;

typedef struct
{
  guint64 offset;
  SlEmittedId pid;
  SlSlice name;
  SlSlice id; /* unless empty, it tells namesakes apart */
  gint64 time;
  double value; /* NaN for a gap */
} SlEmittedSample;

SlEmitter *sl_emitter_new (const SlReading *reading);
void sl_emitter_free (SlEmitter *emitter);

SlPart *sl_emitter_get_part (SlEmitter *emitter);

/* These number processes and lanes as they are first met, and name them. */
SlEmittedId sl_emitter_get_pid (SlEmitter *emitter, SlSlice process);
SlEmittedId sl_emitter_get_tid (SlEmitter *emitter, SlEmittedId pid, SlSlice lane);

/* For a reader that numbers the lanes of pid 0 itself: names one @prefix and its number, once. */
void sl_emitter_name_lane (SlEmitter *emitter, SlEmittedId tid, const char *prefix);

void sl_emitter_name_process (SlEmitter *emitter, SlEmittedId pid, SlSlice name);
void sl_emitter_name_thread (SlEmitter *emitter, SlEmittedId pid, SlEmittedId tid, SlSlice name);
void sl_emitter_sort_process (SlEmitter *emitter, SlEmittedId pid, int index);
void sl_emitter_add_interval (SlEmitter *emitter, const SlEmittedInterval *interval);
void sl_emitter_add_sample (SlEmitter *emitter, const SlEmittedSample *sample);

void sl_emitter_count_undrawn (SlEmitter *emitter, SlSlice name, guint64 count);

/* The intervals and samples so far. */
guint64 sl_emitter_get_count (SlEmitter *emitter);

/* FALSE once the trace is over a limit or the job is cancelled. From then on, events are dropped.
 */
gboolean sl_emitter_check (SlEmitter *emitter, GError **error);

/* Adds the last batch, with @problems unless they are NULL. The document's numbers were in @unit.
 */
gboolean sl_emitter_finish (SlEmitter *emitter,
                            SlUnit unit,
                            const SlProblems *problems,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlEmitter, sl_emitter_free)
