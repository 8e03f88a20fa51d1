#pragma once

#include "model/sl-lane-set.h"
#include "model/sl-trace.h"

/* The processes and threads that a filter leaves of a trace, by the text of their ids. */
typedef struct _SlRoster SlRoster;

SlRoster *sl_roster_new (SlTrace *trace, SlLaneSet *lanes);
void sl_roster_free (SlRoster *roster);

/* A NULL roster has everything. */
gboolean sl_roster_has_process (const SlRoster *roster, const char *pid);
gboolean sl_roster_has_thread (const SlRoster *roster, const char *pid, const char *tid);
