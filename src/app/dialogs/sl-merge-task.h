#pragma once

#include "app/tabs/sl-trace-tab.h"
#include "recipe/sl-merge.h"

/* Merges into the tab's trace in the background, as a change that can be undone. @plan must be of
 * that trace. Takes @wanted, for the plan's filter. FALSE if the tab is busy. */
gboolean sl_merge_task_start (SlTraceTab *tab,
                              SlReadings *readings,
                              const SlMergePlan *plan,
                              gboolean *wanted);
