#pragma once

#include <gio/gio.h>

/* Slow work as its starter sees it: it can be cancelled, and its progress polled, from any thread.
 * Every function that takes a job accepts NULL. */
#define SL_TYPE_JOB (sl_job_get_type ())
G_DECLARE_FINAL_TYPE (SlJob, sl_job, SL, JOB, GObject)

SlJob *sl_job_new (void);
GCancellable *sl_job_get_cancellable (SlJob *job);
void sl_job_cancel (SlJob *job);
gboolean sl_job_is_cancelled (SlJob *job);

/* FALSE, with G_IO_ERROR_CANCELLED, once the job is cancelled. */
gboolean sl_job_check (SlJob *job, GError **error);

/* From 0 to 1. It is negative while the amount of work is unknown. */
double sl_job_get_progress (SlJob *job);
void sl_job_set_progress (SlJob *job, double fraction);

/* From now on, progress that is set counts within step @index of @count equal ones. */
void sl_job_set_stage (SlJob *job, guint index, guint count);
