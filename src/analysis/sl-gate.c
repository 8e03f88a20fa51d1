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

SlVerdict
sl_gate_judge_figure (const SlComparison *comparison,
                      const char *id,
                      gint64 limit,
                      const SlFigureChange **culprit)
{
  gboolean is_found = FALSE;
  gboolean is_in_doubt = FALSE;

  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const SlFigureChange *change = &g_array_index (comparison->changes, SlFigureChange, i);

      if (g_strcmp0 (change->sides[0].id, id) != 0 && g_strcmp0 (change->sides[1].id, id) != 0)
        continue;
      is_found = TRUE;
      if (!sl_figure_change_is_comparable (change))
        is_in_doubt = TRUE;
      else if (exceeds (change->sides[0].amount, change->sides[1].amount, limit))
        {
          *culprit = change;
          return SL_VERDICT_FIGURE_GREW;
        }
    }
  return is_found && !is_in_doubt ? SL_VERDICT_PASSED : SL_VERDICT_UNKNOWN;
}

const char *
sl_verdict_get_id (SlVerdict verdict)
{
  if (verdict == SL_VERDICT_UNKNOWN)
    return "unknown";
  return verdict == SL_VERDICT_PASSED ? "passed" : "failed";
}
