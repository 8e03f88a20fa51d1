#include "analysis/sl-gate.h"

#define WHOLE_IN_LIMIT_UNITS 100000000

static gboolean
exceeds (SlTimeSum before, SlTimeSum after, gint64 limit)
{
  SlTimeSum allowed;

  return !__builtin_mul_overflow (before, limit, &allowed) &&
         (after - before) * WHOLE_IN_LIMIT_UNITS > allowed;
}

SlVerdict
sl_gate_judge (const SlComparison *comparison, gint64 limit, gboolean lost_events)
{
  if (lost_events)
    return SL_VERDICT_UNKNOWN;
  if (exceeds (comparison->before_length, comparison->after_length, limit))
    return SL_VERDICT_WHOLE_GREW;
  if (exceeds (comparison->before_files.length, comparison->after_files.length, limit))
    return SL_VERDICT_SHARED_FILES_GREW;
  return SL_VERDICT_PASSED;
}

const char *
sl_verdict_get_id (SlVerdict verdict)
{
  if (verdict == SL_VERDICT_UNKNOWN)
    return "unknown";
  return verdict == SL_VERDICT_PASSED ? "passed" : "failed";
}
