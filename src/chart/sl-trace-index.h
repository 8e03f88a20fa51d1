#pragma once

#include "chart/sl-state-shares.h"

/* What the chart knows about a trace whatever the settings: how busy each lane is, the extremes of
 * each run of counter samples, and where the flows are. */
typedef struct _SlTraceIndex SlTraceIndex;

/* The lowest and highest value that a counter has in one column. Low is above high in a gap. */
typedef struct
{
  double low;
  double high;
  gsize peak; /* the sample that is highest there, or close to it */
} SlValueColumn;

SlTraceIndex *sl_trace_index_new (SlTrace *trace);
SlTraceIndex *sl_trace_index_ref (SlTraceIndex *index);
void sl_trace_index_unref (SlTraceIndex *index);

/* As sl_busy_shares_new() gives them for the trace's main range. */
const double *sl_trace_index_get_busy_shares (const SlTraceIndex *index);

/* As sl_state_shares_new() gives them. */
const SlStateShares *sl_trace_index_get_state_shares (const SlTraceIndex *index, SlThread *thread);

void sl_trace_index_sample_counter (const SlTraceIndex *index,
                                    SlCounter *counter,
                                    const SlProjection *projection,
                                    SlValueColumn *columns);

/* Appends, as gsize, the numbers of the flows that cross @range. If there are over about @limit, it
 * takes an even selection and returns FALSE. */
gboolean sl_trace_index_find_flows (const SlTraceIndex *index,
                                    SlRange range,
                                    gsize limit,
                                    SlVector *found);
