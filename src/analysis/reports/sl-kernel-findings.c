#include "analysis/reports/sl-kernel-findings.h"

#include <glib/gi18n.h>

#include "producers/sl-producers.h"

/* Below these, a difference or a share is no news. */
#define MIN_TELLING_RATIO 1.25
#define MIN_TELLING_PERCENT 2

static SlTarget
aim_at_call (SlReport *report, SlItem call)
{
  const SlSpan *span = &sl_trace_get_spans (report->times.trace)[call];

  return (SlTarget){ { span->start, span->end }, .item = call };
}

static gboolean
is_telling (gint64 part, gint64 whole)
{
  return part > 0 && (SlTimeSum) part * 100 >= (SlTimeSum) whole * MIN_TELLING_PERCENT;
}

/* The one of @kind with the most of the time at @member. NULL if the tile has none. */
static const SlSignal *
find_leading (const SlKernel *kernel, SlSignalKind kind, gsize member)
{
  const SlSignal *best = NULL;

  for (guint i = 0; i < kernel->signals->len; i++)
    {
      const SlSignal *signal = &g_array_index (kernel->signals, SlSignal, i);

      if (sl_signal_get_kind (sl_thread_get_name (signal->thread)) == kind &&
          (best == NULL ||
           G_STRUCT_MEMBER (gint64, signal, member) > G_STRUCT_MEMBER (gint64, best, member)))
        best = signal;
    }
  return best;
}

static const char *
spell_signal (SlReport *report, const SlSignal *signal)
{
  return sl_report_spell_name (report, sl_thread_get_name (signal->thread));
}

static const char *
spell_lengths (SlReport *report, const SlCallGroup *group)
{
  g_autofree char *min = sl_time_format_cell (report->times.axis, group->min);
  const char *max = sl_report_spell_time (report, group->max);
  g_autofree char *both = g_strdup_printf (_ ("%s to %s"), min, max);

  return group->min == group->max ? max : sl_report_spell_name (report, both);
}

static void
tell_lengths (SlReport *report, const SlKernel *kernel)
{
  const SlCallGroup *groups = (gconstpointer) kernel->groups->data;
  const SlCallGroup *usual = groups;
  const SlCallGroup *other = NULL;

  if (kernel->n_warm_up > 0)
    {
      sl_report_add_finding (
          report, "kernels", aim_at_call (report, kernel->first_call),
          ngettext (
              "It warms up for %s call: the first takes %s, and the median after that is %s.",
              "It warms up for %s calls: the first takes %s, and the median after that is %s.",
              kernel->n_warm_up),
          sl_report_spell_count (report, kernel->n_warm_up),
          sl_report_spell_time (report, kernel->first),
          sl_report_spell_time (report, kernel->steady));
      return;
    }
  for (guint i = 0; i < kernel->groups->len; i++)
    usual = groups[i].count > usual->count ? &groups[i] : usual;
  for (guint i = 0; i < kernel->groups->len; i++)
    if (((double) groups[i].min > MIN_TELLING_RATIO * (double) usual->max ||
         (double) usual->min > MIN_TELLING_RATIO * (double) groups[i].max) &&
        (other == NULL || groups[i].count > other->count))
      other = &groups[i];
  if (other != NULL)
    sl_report_add_finding (
        report, "call_lengths", aim_at_call (report, other->first),
        _ ("The calls differ: %s for %s of them, and %s for %s."), spell_lengths (report, usual),
        sl_report_spell_count (report, usual->count), spell_lengths (report, other),
        sl_report_spell_count (report, other->count));
}

static void
tell_calls (SlReport *report, const SlKernel *kernel)
{
  const SlSignal *stall = find_leading (kernel, SL_SIGNAL_STALL, offsetof (SlSignal, time));
  const SlSignal *work = find_leading (kernel, SL_SIGNAL_COMPUTE, offsetof (SlSignal, time));
  SlTarget slowest = aim_at_call (report, kernel->slowest);

  if (work != NULL)
    sl_report_add_finding (
        report, "signals", slowest, _ ("Within calls, %s is raised %s of the time."),
        spell_signal (report, work), sl_report_spell_share (report, work->time, kernel->total));
  if (stall != NULL && is_telling (stall->time, kernel->total))
    sl_report_add_finding (report, "signals", slowest,
                           _ ("Within calls, the core loses most to %s: %s, or %s."),
                           spell_signal (report, stall), sl_report_spell_time (report, stall->time),
                           sl_report_spell_share (report, stall->time, kernel->total));
}

static void
tell_pauses (SlReport *report, const SlKernel *kernel)
{
  const SlSignal *stall = find_leading (kernel, SL_SIGNAL_STALL, offsetof (SlSignal, between));
  SlTarget pause = { kernel->longest_pause, .item = SL_NO_ITEM };
  const char *time = sl_report_spell_time (report, kernel->between);
  const char *share = sl_report_spell_share (report, kernel->between, kernel->length);

  if (!is_telling (kernel->between, kernel->length))
    return;
  if (stall != NULL && is_telling (stall->between, kernel->between))
    sl_report_add_finding (report, "signals", pause,
                           _ ("The pauses between calls take %s, or %s of the time. The core waits "
                              "in %s for %s of that."),
                           time, share, spell_signal (report, stall),
                           sl_report_spell_share (report, stall->between, kernel->between));
  else
    sl_report_add_finding (report, "signals", pause,
                           _ ("The pauses between calls take %s, or %s of the time."), time, share);
}

static void
tell_ends (SlReport *report, const SlKernel *kernel, SlScope scope)
{
  SlTrace *trace = report->times.trace;
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  const SlSpan *calls = sl_trace_get_spans (trace) + kernel->first_call;
  SlRange before = { range.start, calls->start };
  SlRange after = { calls[kernel->count - 1].end, range.end };
  const SlSignal *stall = find_leading (kernel, SL_SIGNAL_STALL, offsetof (SlSignal, total));
  gint64 outside = stall != NULL ? stall->total - stall->time - stall->between : 0;

  if (stall != NULL && kernel->in_kernel == kernel->total && is_telling (outside, kernel->length))
    sl_report_add_finding (
        report, "signals",
        (SlTarget){ before.end - before.start >= after.end - after.start ? before : after,
                    .item = SL_NO_ITEM },
        _ ("Before the first call and after the last, it waits %s in %s."),
        sl_report_spell_time (report, outside), spell_signal (report, stall));
}

static void
tell_other_tiles (SlReport *report, const GArray *kernels, const SlKernel *busiest)
{
  const SlKernel *least = NULL;

  for (guint i = 0; i < kernels->len; i++)
    {
      const SlKernel *kernel = &g_array_index (kernels, SlKernel, i);

      if (kernel != busiest && (least == NULL || kernel->in_kernel < least->in_kernel))
        least = kernel;
    }
  if (least == NULL)
    return;
  sl_report_add_finding (report, "kernels", aim_at_call (report, least->slowest),
                         _ ("That is the busiest of the %s tiles with calls. The least busy, %s, "
                            "is in its kernel %s of the time."),
                         sl_report_spell_count (report, kernels->len),
                         sl_report_spell_name (report, sl_process_get_name (least->process)),
                         sl_report_spell_share (report, least->in_kernel, least->length));
  tell_pauses (report, least);
}

void
sl_report_add_kernel_findings (SlReport *report, const GArray *kernels, SlScope scope)
{
  const SlKernel *kernel = NULL;

  for (guint i = 0; i < kernels->len; i++)
    if (kernel == NULL || g_array_index (kernels, SlKernel, i).in_kernel > kernel->in_kernel)
      kernel = &g_array_index (kernels, SlKernel, i);
  if (kernel == NULL && scope.items != NULL)
    return;
  if (kernel == NULL)
    {
      sl_report_add_finding (report, NULL, SL_NO_TARGET, "%s",
                             sl_scope_is_all (scope) &&
                                     !sl_trace_is_in_capture_order (report->times.trace)
                                 ? _ ("There are no kernel calls. Mark the kernel with event0() "
                                      "and event1(), and trace INSTR_EVENT_0 and INSTR_EVENT_1.")
                                 : _ ("No whole kernel call can be measured here."));
      return;
    }
  sl_report_add_finding (
      report, "kernels", aim_at_call (report, kernel->slowest),
      scope.items != NULL
          ? ngettext ("%s spends %s of the time in %s matching call, with a median of %s.",
                      "%s spends %s of the time in %s matching calls, with a median of %s.",
                      kernel->count)
          : ngettext ("%s is in its kernel %s of the time, in %s call with a median of %s.",
                      "%s is in its kernel %s of the time, in %s calls with a median of %s.",
                      kernel->count),
      sl_report_spell_name (report, sl_process_get_name (kernel->process)),
      sl_report_spell_share (report, kernel->in_kernel, kernel->length),
      sl_report_spell_count (report, kernel->count), sl_report_spell_time (report, kernel->median));
  tell_lengths (report, kernel);
  tell_calls (report, kernel);
  if (scope.items != NULL)
    {
      sl_report_add_finding (report, "signals", SL_NO_TARGET, "%s",
                             _ ("The filter chooses the calls. Every signal during them counts."));
      return;
    }
  tell_pauses (report, kernel);
  tell_ends (report, kernel, scope);
  tell_other_tiles (report, kernels, kernel);
}
