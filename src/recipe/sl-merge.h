#pragma once

#include "readers/snapdragon/sl-readings.h"

/* Puts Snapdragon Profiler's counters into a trace, as one more document. */

typedef struct
{
  SlReadingsFilter filter;
  SlPlacement placement; /* of the counters, whose group it ignores */
  const SlPart *rival;   /* a further document with a clock offset, if there is one */
} SlMergePlan;

/* Reads microseconds, as the trace and the user give an offset. */
gboolean sl_merge_parse_offset (const char *text, gint64 *ticks);

/* Reads "+20ms" or "-1.5 s": how much later the counters are to lie. Only 0 needs no unit. */
gboolean sl_merge_parse_nudge (const char *text, gint64 *ticks);

/* Three ways to place all metrics. The first is FALSE if the trace states no clock offset. */
gboolean sl_merge_plan_from_trace (SlMergePlan *plan, SlTrace *trace);
SlMergePlan sl_merge_plan_with_offset (SlTrace *trace, SlTimeSum offset);
SlMergePlan sl_merge_plan_aligned (SlTrace *trace, const SlReadings *readings);

/* FALSE, with the reason, for a trace in cycles. */
gboolean sl_merge_check_trace (SlTrace *trace, GError **error);

/* A new trace, whose last part holds the @n_added samples that @trace lacked, or @trace itself if
 * it has them all. @trace must have kept its text. It fails if no sample lies inside, or if @trace
 * has the same samples at another offset. It blocks. */
SlTrace *sl_merge (SlTrace *trace,
                   const SlReadings *readings,
                   const SlMergePlan *plan,
                   guint64 *n_added,
                   SlJob *job,
                   GError **error);
