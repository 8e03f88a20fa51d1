#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"
#include "producers/gpu/sl-gpu.h"

/* The devices of a GPU trace within one scope, and what their hosts did for them. */

/* Unions of work, which must be added in the order of its starts. All zeros is none. */
typedef struct
{
  gint64 by_kind[SL_N_WORK_KINDS];
  gint64 busy;
  gint64 exposed; /* communication without compute beside it */

  gint64 in_kernels;
  gint64 in_any_compute;
  gint64 until[SL_N_WORK_KINDS + 3];
  gboolean has_begun;
  gboolean has_work;
} SlGpuTimes;

/* Work that does not count still hides the communication beside it. */
void sl_gpu_times_add (SlGpuTimes *times, SlWorkKind kind, SlRange range, gboolean counts);

typedef struct
{
  SlProcess *process;
  char *title;
  gboolean has_rank;
  gint64 rank;
  SlVector work; /* SlWork and SlIdleGap on all its streams, also outside the scope */
  SlVector gaps;

  SlRange range; /* from its first work to its last, within the scope */
  SlGpuTimes times;
  gint64 idle;
  gint64 waiting;
  const SlIdleGap *longest_gap; /* may be NULL */
  SlItem longest_communication;
  guint64 n_work;
  guint64 n_launched; /* of that, those whose launch is known */
} SlDevice;

typedef struct
{
  SlTrace *trace;
  SlScope scope; /* its sets are valid only as long as the caller's */
  guint8 *categories;
  GArray *devices; /* SlDevice, by rank and then pid */
} SlGpuRun;

/* NULL if the job was cancelled. */
SlGpuRun *sl_gpu_run_new (SlTrace *trace, SlScope scope, SlJob *job);
SlGpuRun *sl_gpu_run_ref (SlGpuRun *run);
void sl_gpu_run_unref (SlGpuRun *run);

static inline const SlDevice *
sl_gpu_run_get_device (const SlGpuRun *run, guint index)
{
  return &g_array_index (run->devices, SlDevice, index);
}

/* FALSE if the file of @item does not say. */
gboolean sl_gpu_find_rank (SlTrace *trace, SlItem item, gint64 *rank);

/* The innermost operator that is @launch or lies around it, or SL_NO_ITEM. */
SlItem sl_gpu_find_operator (SlTrace *trace, const guint8 *categories, SlItem launch);

/* Time that is put down to a name. */
typedef struct
{
  guint32 name; /* a string number; for idle time, 0 if the host was in no interval */
  guint64 count;
  SlTimeSum time;
  SlItem longest; /* may be SL_NO_ITEM */
  gint64 longest_time;
  SlItem longest_work; /* for GPU time, what @longest ran or launched on its device */
} SlGpuCost;

/* Each gives SlGpuCost, the largest first. */
GArray *sl_gpu_sum_by_operator (const SlGpuRun *run);
GArray *sl_gpu_sum_by_family (const SlGpuRun *run);

/* What the thread that ends each gap does meanwhile: its outermost operator, or else its innermost
 * interval. Gaps whose launch is unknown are left out. */
GArray *sl_gpu_sum_idle_time (const SlGpuRun *run);

typedef struct
{
  SlItem item;
  SlRange range;
  gboolean has_rank;
  gint64 rank;
  SlGpuTimes times; /* of the work that was launched during it */
} SlStep;

/* SlStep, by rank and then start: all of the trace, whatever the scope. */
GArray *sl_gpu_list_steps (const SlGpuRun *run);

/* One collective, as several devices took part in it. */
typedef struct
{
  guint last;      /* the device that arrived last */
  SlItem item;     /* its kernel */
  SlRange waiting; /* from the first arrival to the last */
  guint n_devices;
} SlCollective;

typedef struct
{
  guint device;
  guint64 n_matched;
  guint64 n_unmatched;
  guint64 n_last;
  SlTimeSum waited; /* in collectives, for the last to arrive */
  SlTimeSum delay;  /* by which it arrived after the first, where it was last */
} SlArrivals;

/* SlCollective, the longest wait first. @arrivals gets an SlArrivals for each device. */
GArray *sl_gpu_match_collectives (const SlGpuRun *run, GArray **arrivals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlGpuRun, sl_gpu_run_unref)
