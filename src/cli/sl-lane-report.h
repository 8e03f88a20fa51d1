#pragma once

#include "analysis/sl-kernels.h"
#include "analysis/sl-lane-use.h"

/* The reports on lanes and kernels for people, with @top rows in each ranked table. */
void sl_lane_report_write (const SlLaneUse *use, const GArray *overlaps, guint top, GString *out);
void sl_kernel_report_write (SlAxis axis, const GArray *kernels, GString *out);
