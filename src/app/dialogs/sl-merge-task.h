#pragma once

#include "app/sl-page.h"
#include "formats/snapdragon/sl-merge.h"

/* Merges into the page's trace in the background, as a change that can be undone. @plan must be of
 * that trace. Takes @wanted, for the plan's filter. FALSE if the page is busy. */
gboolean sl_merge_task_start (SlPage *page,
                              SlReadings *readings,
                              const SlMergePlan *plan,
                              gboolean *wanted);
