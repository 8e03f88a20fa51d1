#pragma once

#include "report/sl-report.h"

/* Adds a table of @problems, unless there are none. */
void sl_report_add_problems (SlReport *report, const SlProblems *problems);
