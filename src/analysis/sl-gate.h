#pragma once

#include "analysis/sl-comparison.h"

/* Whether a run may pass in CI. */

#define SL_PERCENT_SCALE 6

typedef enum
{
  SL_VERDICT_PASSED,
  SL_VERDICT_WHOLE_GREW,
  SL_VERDICT_SHARED_FILES_GREW,
  SL_VERDICT_UNKNOWN,
} SlVerdict;

/* @limit is in millionths of a percent. If either side @lost_events, there is no judging. */
SlVerdict sl_gate_judge (const SlComparison *comparison, gint64 limit, gboolean lost_events);

/* "passed", "failed" or "unknown", for programs. */
const char *sl_verdict_get_id (SlVerdict verdict);
