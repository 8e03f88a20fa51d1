#pragma once

#include <adwaita.h>

#include "readers/snapdragon/sl-readings.h"

/* The metrics of a Snapdragon CSV, to tick, each with its samples inside the trace.
 *
 * Signals: "changed" when the user ticks or unticks any. */
#define SL_TYPE_METRIC_LIST (sl_metric_list_get_type ())
G_DECLARE_FINAL_TYPE (SlMetricList, sl_metric_list, SL, METRIC_LIST, GtkBox)

/* Ticks all of them. */
void sl_metric_list_set_readings (SlMetricList *list, SlReadings *readings);

/* Counts each metric's samples anew, and returns the sum for all, ticked or not. */
guint64 sl_metric_list_apply (SlMetricList *list, const SlReadingsFilter *filter);
guint64 sl_metric_list_count_wanted (SlMetricList *list);

/* For SlReadingsFilter. */
gboolean *sl_metric_list_dup_wanted (SlMetricList *list);
