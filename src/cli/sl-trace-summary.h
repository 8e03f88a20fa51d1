#pragma once

#include "model/sl-trace.h"

/* The lines with which reports for people describe a trace, or the part of it in @range. */
void sl_trace_summary_write (SlTrace *trace, SlRange range, GString *out);

/* clang's own sums as a table, if the trace has any. */
void sl_trace_summary_write_totals (SlTrace *trace, GString *out);
