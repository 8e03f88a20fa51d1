#pragma once

#include "model/sl-lane-set.h"

/* The lines with which reports for people describe a trace, or the part of it in @range on @lanes.
 */
void sl_trace_summary_write (SlTrace *trace, SlRange range, SlLaneSet *lanes, GString *out);

/* clang's own sums as a table, if the trace has any. */
void sl_trace_summary_write_totals (SlTrace *trace, GString *out);
