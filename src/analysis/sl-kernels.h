#pragma once

#include "base/sl-job.h"
#include "model/sl-trace.h"

/* The kernel calls of an AI Engine trace. */

typedef struct
{
  SlThread *thread;
  gint64 time; /* for which the signal is raised during calls */
} SlSignal;

typedef struct
{
  SlProcess *process;
  guint64 count;
  gint64 total;
  gint64 first;
  gint64 min;
  gint64 mean;
  gint64 max;
  SlRange slowest;
  GArray *signals; /* SlSignal, the longest first */
} SlKernel;

/* An SlKernel for each process that has calls wholly within @range. It points into @trace. NULL if
 * the job was cancelled. */
GArray *sl_kernels_find (SlTrace *trace, SlRange range, SlJob *job);
