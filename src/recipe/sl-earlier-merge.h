#pragma once

#include "readers/snapdragon/sl-readings.h"

/* What a trace already has of some readings. A saved trace does not say where its counters came
 * from, so they are known by their process, name, times and values. */

/* An entry for each metric. Only a process of @group can be joined. Free it with g_free(). */
SlPresentMetric *sl_earlier_merge_find (SlTrace *trace, const SlReadings *readings, guint group);

/* Whether the samples in @present are the readings at another offset than that of @filter, and if
 * so, which. */
gboolean sl_earlier_merge_find_other_offset (const SlPresentMetric *present,
                                             const SlReadings *readings,
                                             const SlReadingsFilter *filter,
                                             SlTimeSum *offset);
