#pragma once

#include "model/sl-lane-set.h"
#include "model/sl-trace.h"

/* The processes and threads that a filter leaves of a trace, by the text of their ids. */
typedef struct _SlKeptLanes SlKeptLanes;

SlKeptLanes *sl_kept_lanes_new (SlTrace *trace, SlLaneSet *lanes);
void sl_kept_lanes_free (SlKeptLanes *kept_lanes);

/* A NULL kept_lanes has everything. */
gboolean sl_kept_lanes_has_process (const SlKeptLanes *kept_lanes, const char *pid);
gboolean sl_kept_lanes_has_thread (const SlKeptLanes *kept_lanes, const char *pid, const char *tid);
