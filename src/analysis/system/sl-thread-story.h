#pragma once

#include "analysis/sl-explanation.h"
#include "model/sl-schedule.h"

/* Says of an interval whether its thread worked or waited, and of a state what came of it. */
void sl_explain_scheduling (SlExplanation *explanation);

/* "RenderThread (launcher)", or only the thread's name if its process has no other. */
char *sl_task_dup_title (const SlTask *task);
