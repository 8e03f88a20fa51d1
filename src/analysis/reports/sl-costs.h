#pragma once

#include "analysis/build/sl-build.h"
#include "report/sl-report.h"

/* Tables of count, total and self time by name, to be compared. */

typedef struct
{
  const char *name;
  SlSubject subject;
  SlCost cost;
} SlNamedCost;

/* @costs holds SlNamedCost. Their names belong to @build or, if that is NULL, to the report's
 * trace. A @title, marked with N_(), may be NULL. */
void sl_report_add_costs (SlReport *report,
                          const char *id,
                          const char *title,
                          const GArray *costs,
                          SlBuild *build);

/* The same, ranked by total time. */
void sl_report_add_total_costs (SlReport *report,
                                const char *id,
                                const char *title,
                                const GArray *costs,
                                SlBuild *build);

/* The table that a comparison leads with, and the same ranked by total time. */
void sl_report_add_leading_costs (SlReport *report,
                                  const char *title,
                                  const GArray *costs,
                                  SlBuild *build);
