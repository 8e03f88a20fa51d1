#pragma once

#include "analysis/reports/sl-build-tables.h"

/* What to cut: the includes that a project's own files make. */

#define SL_INCLUDES_TABLE "includes"

/* Adds the table, and findings on its first rows. */
void sl_report_add_includes (SlReport *report, SlBuildTables *tables);

/* The table to be compared. */
void sl_report_measure_includes (SlReport *report, SlBuildTables *tables);
