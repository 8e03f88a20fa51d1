#pragma once

#include "base/sl-job.h"

/* Runs slow work on a thread for an object of the main thread.
 *
 * The owner keeps the running job in a slot, which is NULL while there is none. Starting another in
 * the same slot supersedes it. The owner abandons the slot when it is disposed. */

/* A function with typed pointers is cast to this, as for a signal. */
typedef void (*SlDoneFunc) (gpointer owner, gpointer data, const GError *error);

typedef struct
{
  /* On a thread. It leaves its result in @data. */
  void (*work) (gpointer data, SlJob *job, GError **error);

  /* On the main thread, unless the task was superseded or abandoned. After sl_job_cancel() it is
   * still called, with whatever error the work gave. */
  SlDoneFunc done;
  GDestroyNotify free_data;
} SlTaskType;

void sl_task_start (SlJob **slot, gpointer owner, const SlTaskType *type, gpointer data);
void sl_task_abandon (SlJob **slot);

/* Abandoned tasks count until their threads have noticed. */
guint sl_task_count_running (void);

/* Calls @callback with @owner after @milliseconds, unless the slot, which is 0 while nothing waits,
 * is started anew or abandoned. It counts as a running task. */
void sl_delay_start (guint *slot, guint milliseconds, GCallback callback, gpointer owner);
void sl_delay_abandon (guint *slot);
