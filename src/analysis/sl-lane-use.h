#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"

/* When lanes work and when they wait. */

typedef struct
{
  SlThread *thread;
  gint64 busy; /* the union of its intervals */
} SlBusyLane;

/* Idle time between two intervals of a lane. */
typedef struct
{
  SlThread *thread;
  SlRange range;
} SlGap;

typedef struct
{
  SlBusyLane one; /* the less busy of the two */
  SlBusyLane other;
  gint64 both;
  gboolean is_trivial; /* the other lane is one stretch of time, or a few, around all of it */
} SlOverlap;

typedef struct
{
  SlTrace *trace;
  SlRange range;  /* within the trace's; utilisation is busy time over its length */
  GArray *lanes;  /* SlBusyLane, in display order */
  GArray *gaps;   /* SlGap, the longest first */
  guint64 n_gaps; /* with those that were not kept */
} SlLaneUse;

/* NULL if the job was cancelled. The gaps are those of lanes that are busy for @min_busy. */
SlLaneUse *sl_lane_use_new (SlTrace *trace,
                            SlScope scope,
                            guint max_gaps,
                            gint64 min_busy,
                            SlJob *job);
void sl_lane_use_free (SlLaneUse *use);

/* The lanes, the busiest first. */
GArray *sl_lane_use_dup_ranked (const SlLaneUse *use);

/* Up to @limit threads that are ever busy, the busiest first. */
GPtrArray *sl_lane_use_dup_busiest (const SlLaneUse *use, guint limit);

/* An SlOverlap for each pair of @threads, the longest first. NULL if the job was cancelled. */
GArray *sl_overlaps_find (SlTrace *trace, const GPtrArray *threads, SlScope scope, SlJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlLaneUse, sl_lane_use_free)
