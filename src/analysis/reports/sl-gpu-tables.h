#pragma once

#include "analysis/gpu/sl-gpu-run.h"
#include "report/sl-report.h"

/* Each adds its tables, and then what they show as findings. */
void sl_report_add_devices (SlReport *report, SlGpuRun *run);
void sl_report_add_idle_time (SlReport *report, SlGpuRun *run);
void sl_report_add_gpu_costs (SlReport *report, SlGpuRun *run);
void sl_report_add_steps (SlReport *report, SlGpuRun *run);
void sl_report_add_ranks (SlReport *report, SlGpuRun *run);

/* The table holds @run, which is its context. */
static inline void
sl_report_add_gpu_table (SlReport *report,
                         const SlTableKind *kind,
                         const GArray *rows,
                         SlGpuRun *run)
{
  sl_report_take_table (report,
                        sl_report_table_new (kind, report->times, rows, sl_gpu_run_ref (run),
                                             (GDestroyNotify) sl_gpu_run_unref));
}

/* The columns that devices and steps share, and their values. */
#define SL_GPU_TIMES_COLUMNS                                                                       \
  { "busy", N_ ("Busy"), .type = SL_VALUE_DURATION },                                              \
      { "compute", N_ ("Compute"), .type = SL_VALUE_DURATION },                                    \
      { "communication", N_ ("Comm."), .type = SL_VALUE_DURATION },                                \
      { "exposed_communication", N_ ("Exposed"), .type = SL_VALUE_DURATION },                      \
  {                                                                                                \
    "memory", N_ ("Memory"), .type = SL_VALUE_DURATION                                             \
  }

void sl_value_list_add_gpu_times (SlValueList *values, const SlGpuTimes *times);

/* For a column of JSON: the number, or null. */
void sl_value_list_add_rank (SlValueList *values, gboolean has_rank, gint64 rank);

SlTarget sl_target_of_item (SlTrace *trace, SlItem item);
