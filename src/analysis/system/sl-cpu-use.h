#pragma once

#include "base/sl-job.h"
#include "model/sl-schedule.h"
#include "model/sl-scope.h"

/* Where the CPUs' time went in a scope, and who waited for one. */

typedef struct
{
  const SlTask *task; /* of a process: its first */
  SlTimeSum by_state[SL_N_THREAD_STATES];
  SlItem longest_run;
} SlTaskUse;

typedef struct
{
  SlThread *lane;
  gint64 busy;
  gint64 recorded; /* the time in the scope of which that is a share */
  guint64 n_slices;
} SlCpuLoad;

typedef struct
{
  SlItem item;
  SlRange range; /* within the scope */
} SlCpuWait;

typedef struct
{
  GArray *threads;   /* SlTaskUse, the busiest first */
  GArray *processes; /* the same */
  GArray *cpus;      /* SlCpuLoad, the busiest first */
  GArray *waits;     /* SlCpuWait, the longest first */
  guint64 n_waits;
} SlCpuUse;

/* NULL if the job was cancelled. */
SlCpuUse *sl_cpu_use_new (SlTrace *trace, SlScope scope, guint max_waits, SlJob *job);
void sl_cpu_use_free (SlCpuUse *use);

/* The states of @task that reach into @range: from @first up to but not including @last. */
void sl_task_find_states (const SlTask *task, SlRange range, SlItem *first, SlItem *last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlCpuUse, sl_cpu_use_free)
