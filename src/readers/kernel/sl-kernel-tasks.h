#pragma once

#include "readers/kernel/sl-kernel-block.h"

/* What the lines of one document have said of each thread so far. */

#define SL_NO_LANE G_MAXUINT32
#define SL_N_RECENT_TASKS 4096

typedef struct
{
  guint32 tid;
  guint32 pid; /* or SL_NO_PID */
  guint32 name;
  guint32 lane;  /* of its markers; once it has one, its pid stands */
  guint32 depth; /* of those that are open */
  gboolean is_scheduled;
} SlKernelTask;

typedef struct
{
  SlVector all;
  GHashTable *numbers;       /* by tid, each plus one */
  GHashTable *process_names; /* by pid */
  guint32 recent[SL_N_RECENT_TASKS];
} SlKernelTasks;

void sl_kernel_tasks_init (SlKernelTasks *tasks);
void sl_kernel_tasks_clear (SlKernelTasks *tasks);
guint32 sl_kernel_tasks_find_slowly (SlKernelTasks *tasks, guint32 tid);

/* Returns its place among all. A @name of 0 says nothing. */
static inline guint32
sl_kernel_tasks_find (SlKernelTasks *self, guint32 tid, guint32 name)
{
  guint32 *recent = &self->recent[tid % SL_N_RECENT_TASKS];

  if (G_UNLIKELY (*recent >= self->all.len ||
                  sl_vector_at (&self->all, SlKernelTask, *recent).tid != tid))
    *recent = sl_kernel_tasks_find_slowly (self, tid);
  if (name != 0)
    sl_vector_at (&self->all, SlKernelTask, *recent).name = name;
  return *recent;
}

/* Adds an SlRawTask for each, in their order. */
void sl_kernel_tasks_hand_over (SlKernelTasks *tasks,
                                const SlTables *tables,
                                guint group,
                                SlBatch *batch);
