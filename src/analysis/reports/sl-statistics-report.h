#pragma once

#include "analysis/sl-analyses.h"
#include "analysis/sl-distribution.h"

/* The @top names with the largest total, as rows of SlNameStatistics. NULL if the job was
 * cancelled. */
SlReportTable *sl_tabulate_names (SlTrace *trace, SlScope scope, guint top, SlJob *job);
/* The same for the groups of a @grouping. */
SlReportTable *sl_tabulate_groups (SlTrace *trace,
                                   SlScope scope,
                                   SlGrouping *grouping,
                                   guint top,
                                   SlJob *job);

SlReportTable *sl_tabulate_counters (SlTrace *trace, SlScope scope);

/* The first of clang's "Total" records. */
SlReportTable *sl_tabulate_compiler_sums (SlTrace *trace);
