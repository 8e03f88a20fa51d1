#pragma once

#include "report/sl-report.h"

/* Adds to @comparison a table for each that both reports have under one id. Rows are matched by
 * their key columns, and ranked by the size of the change in the column that their kind is ordered
 * by, which is a duration. Times are converted to the axis of @comparison. */
void sl_report_compare (SlReport *comparison,
                        const SlReport *before,
                        const SlReport *after,
                        SlJob *job);
