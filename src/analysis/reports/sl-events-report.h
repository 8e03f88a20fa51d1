#pragma once

#include "report/sl-report-table.h"

/* The columns that people see are in the order of SlOrderBy. */
extern const SlTableKind sl_events_kind;

/* A row for each of @items, which holds SlItem. Its data are the same, in one array. */
SlReportTable *sl_tabulate_events (SlTrace *trace, const SlVector *items);
