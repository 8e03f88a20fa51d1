#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"

/* The kernel calls of an AI Engine trace. */

/* For how long a signal is raised. */
typedef struct
{
  SlThread *thread;
  gint64 time;    /* during calls */
  gint64 between; /* from one call's end to the next one's start */
  gint64 total;   /* also before the first and after the last */
} SlSignal;

/* Calls of about one length. */
typedef struct
{
  gint64 min;
  gint64 max;
  guint64 count;
  SlItem first;
} SlCallGroup;

typedef struct
{
  SlProcess *process;
  gint64 length;    /* of the range */
  gint64 in_kernel; /* with the calls that the range cuts */
  guint64 count;
  gint64 total;
  gint64 first;
  gint64 min;
  gint64 median;
  gint64 mean;
  gint64 max;
  SlItem first_call;
  SlItem slowest;

  guint64 n_warm_up; /* the first calls, if they are clearly slower than the later ones */
  gint64 steady;     /* the median of the others */

  gint64 between;
  SlRange longest_pause;
  GArray *signals; /* SlSignal, the longest during calls first */
  GArray *groups;  /* SlCallGroup, the shortest first */
} SlKernel;

/* An SlKernel for each tile in @scope that has calls wholly within its range. It points into
 * @trace. NULL if the job was cancelled. */
GArray *sl_kernels_find (SlTrace *trace, SlScope scope, SlJob *job);

/* SlSignal: those of its tile during one call. */
GArray *sl_kernels_measure_call (SlTrace *trace, SlItem call);
