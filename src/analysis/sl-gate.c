#include "analysis/sl-gate.h"

#define WHOLE_IN_LIMIT_UNITS 100000000

static gboolean
exceeds (SlTimeSum before, SlTimeSum after, gint64 limit)
{
  SlTimeSum allowed;

  return !__builtin_mul_overflow (before, limit, &allowed) &&
         (after - before) * WHOLE_IN_LIMIT_UNITS > allowed;
}

/* With fewer files and none in common, a shorter build says nothing. */
static gboolean
cannot_be_matched (const SlComparison *comparison)
{
  const SlSharedFiles *before = &comparison->before_files;

  return before->unmatched != NULL && before->count == 0 &&
         comparison->after_files.unmatched->len < before->unmatched->len;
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
  return cannot_be_matched (comparison) ? SL_VERDICT_UNKNOWN : SL_VERDICT_PASSED;
}

const char *
sl_verdict_get_id (SlVerdict verdict)
{
  if (verdict == SL_VERDICT_UNKNOWN)
    return "unknown";
  return verdict == SL_VERDICT_PASSED ? "passed" : "failed";
}
