#pragma once

#include "model/sl-trace.h"

/* Each appends an array of SlNameStatistics, for programs: times are whole nanoseconds or cycles.
 */
void sl_statistics_write_json (SlTrace *trace, const GArray *names, GString *out);
void sl_statistics_write_csv (SlTrace *trace, const GArray *names, GString *out);

/* Appends an array of SlCounterStatistics. */
void sl_statistics_write_counters_csv (const GArray *counters, GString *out);
