#pragma once

#include "analysis/sl-comparison.h"

/* Whether a run may pass in CI. */

#define SL_PERCENT_SCALE 6

typedef enum
{
  SL_VERDICT_PASSED,
  SL_VERDICT_WHOLE_GREW,
  SL_VERDICT_FIGURE_GREW,
  SL_VERDICT_SHARED_FILES_GREW,
  SL_VERDICT_UNKNOWN,
} SlVerdict;

/* @limit is in millionths of a percent. If either side @lost_events, there is no judging. */
SlVerdict sl_gate_judge (const SlComparison *comparison, gint64 limit, gboolean lost_events);

/* "passed", "failed" or "unknown", for programs. */
const char *sl_verdict_get_id (SlVerdict verdict);

/* The same for the key figure @id, on every tile or device. It is unknown unless all are
 * comparable. @culprit is then one that grew too much. */
SlVerdict sl_gate_judge_figure (const SlComparison *comparison,
                                const char *id,
                                gint64 limit,
                                const SlFigureChange **culprit);
