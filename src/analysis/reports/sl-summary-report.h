#pragma once

#include "analysis/sl-analyses.h"

/* Adds how much a scope of a trace holds, and how long it is, for @media alone. */
void sl_report_add_summary (SlReport *report, SlTrace *trace, SlScope scope, SlMedium media);
