#pragma once

#include "base/sl-json.h"
#include "base/sl-vector.h"

/* The clocks of one trace, which its snapshots tie together. They are known by numbers of ours. */
typedef struct _SlTraceClocks SlTraceClocks;

#define SL_TRACE_CLOCK 0

SlTraceClocks *sl_trace_clocks_new (void);
void sl_trace_clocks_free (SlTraceClocks *clocks);
gsize sl_trace_clocks_get_memory (SlTraceClocks *clocks);

/* The number of the clock that a packet of @sequence calls @id. */
guint32 sl_trace_clocks_find (SlTraceClocks *clocks, guint32 sequence, guint32 id);

/* The reading that a packet's timestamp means. Ask once for each packet, in file order. */
gint64 sl_trace_clocks_read (SlTraceClocks *clocks, guint32 clock, guint64 timestamp);

/* The first takes a ClockSnapshot. */
void sl_trace_clocks_add_snapshot (SlTraceClocks *clocks, guint32 sequence, SlSlice snapshot);
void sl_trace_clocks_tie (SlTraceClocks *clocks,
                          guint32 one,
                          gint64 reading,
                          guint32 other,
                          gint64 other_reading);

/* Call it after the last snapshot, and before what follows. */
void sl_trace_clocks_settle (SlTraceClocks *clocks);

/* Turns a reading into nanoseconds of the trace's clock. FALSE if no snapshots lead there. */
gboolean sl_trace_clocks_convert (SlTraceClocks *clocks, guint32 clock, gint64 *time);

/* The nanoseconds from 1970 to the trace's zero. FALSE if no snapshot has the real time. */
gboolean sl_trace_clocks_find_epoch (SlTraceClocks *clocks, gint64 *offset);
