#pragma once

#include "chart/sl-ruler.h"

/* The steps and labels of clocks and calendars. */

/* The first round step of a clock or of days that is @least nanoseconds or more. 0 if there is
 * none, or a second would do. */
gint64 sl_ruler_find_clock_step (double least);

/* Plans @ruler, which has its viewport and calendar. FALSE if the step would be too fine for that.
 */
gboolean sl_ruler_plan_calendar (SlRuler *ruler, double least_step);
char *sl_ruler_dup_calendar_label (const SlRuler *ruler, gint64 time);
char *sl_ruler_dup_calendar_context (const SlRuler *ruler);
