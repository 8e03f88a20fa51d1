#pragma once

#include <adwaita.h>

#include "base/sl-job.h"

/* Says what a job is doing, shows its progress and offers Cancel. Its box can be turned upright. */
#define SL_TYPE_JOB_BAR (sl_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (SlJobBar, sl_job_bar, SL, JOB_BAR, GtkBox)

/* Follows the job in @slot, which must outlive the bar, and hides once the slot is empty. It
 * appears only if the job takes a moment. */
void sl_job_bar_follow (SlJobBar *bar, SlJob **slot, const char *activity);
