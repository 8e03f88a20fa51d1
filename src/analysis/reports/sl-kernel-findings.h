#pragma once

#include "analysis/sl-kernels.h"
#include "report/sl-report.h"

/* Says where the time of the busiest of @kernels goes, or that there are none. */
void sl_report_add_kernel_findings (SlReport *report, const GArray *kernels, SlScope scope);
