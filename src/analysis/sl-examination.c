#include "analysis/sl-examination.h"

/* Pairs grow with the square of the lanes, so only the busiest are tried for overlaps. */
#define MAX_USUAL_LANES 8
#define MAX_CHOSEN_LANES 64

SlExamination *
sl_examination_new (SlTrace *trace,
                    const GPtrArray *chosen,
                    SlRange range,
                    guint max_gaps,
                    SlJob *job)
{
  g_autoptr (SlExamination) self = g_atomic_rc_box_new0 (SlExamination);
  g_autoptr (GPtrArray) busiest = NULL;

  if ((self->use = sl_lane_use_new (trace, chosen, range, max_gaps, job)) == NULL)
    return NULL;
  busiest =
      sl_lane_use_dup_busiest (self->use, chosen != NULL ? MAX_CHOSEN_LANES : MAX_USUAL_LANES);
  self->overlaps = sl_overlaps_find (trace, busiest, range, job);
  if (sl_trace_is_clang (trace))
    self->build = sl_build_new_for_trace (trace, range);
  if (sl_trace_is_ai_engine (trace))
    self->kernels = sl_kernels_find (trace, range, job);
  return sl_job_is_cancelled (job) ? NULL : g_steal_pointer (&self);
}

SlExamination *
sl_examination_ref (SlExamination *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_examination (gpointer data)
{
  SlExamination *self = data;

  g_clear_pointer (&self->build, sl_build_unref);
  g_clear_pointer (&self->overlaps, g_array_unref);
  g_clear_pointer (&self->kernels, g_array_unref);
  g_clear_pointer (&self->use, sl_lane_use_free);
}

void
sl_examination_unref (SlExamination *self)
{
  g_atomic_rc_box_release_full (self, clear_examination);
}
