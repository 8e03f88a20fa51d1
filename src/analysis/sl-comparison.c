#include "analysis/sl-comparison.h"

#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "base/sl-error.h"
#include "report/sl-compare.h"
#include "report/sl-figures.h"

#define MAX_CHANGES_TOLD 2

static void
add_shared_files (SlReport *report,
                  const char *length_id,
                  const char *list_id,
                  const SlSharedFiles *files)
{
  g_autoptr (GString) list = g_string_new ("[");

  for (guint i = 0; i < files->unmatched->len; i++)
    sl_json_write_string (g_string_append (list, i > 0 ? ", " : ""), files->unmatched->pdata[i],
                          -1);
  sl_report_add_amount (report, length_id, NULL, SL_VALUE_DURATION, files->length);
  sl_report_add_fact (report, (SlReportColumn){ list_id, .type = SL_VALUE_JSON },
                      (SlValue){ .text = g_string_append_c (list, ']')->str });
}

static void
compare_files (SlComparison *self, const SlRun *before, const SlRun *after)
{
  g_autoptr (SlBuild) one = before->trace == NULL
                                ? sl_build_ref (before->folder->build)
                                : sl_build_new_for_trace (before->trace, before->scope);
  g_autoptr (SlBuild) other = after->trace == NULL
                                  ? sl_build_ref (after->folder->build)
                                  : sl_build_new_for_trace (after->trace, after->scope);

  if (before->trace != NULL && after->trace != NULL && sl_build_get_compiles (one)->len == 1 &&
      sl_build_get_compiles (other)->len == 1)
    return;
  sl_match_files (one, other, self->report, &self->before_files, &self->after_files);
  add_shared_files (self->report, "before_shared_length", "only_before", &self->before_files);
  add_shared_files (self->report, "after_shared_length", "only_after", &self->after_files);
}

static SlTimeSum
get_length (const SlRun *run, const SlReport *measures, SlAxis axis)
{
  const SlFact *compile_time = sl_report_find_fact (measures, "compile_time");
  SlRange range;

  if (compile_time != NULL)
    return sl_axis_convert (compile_time->value.amount, measures->times.axis, axis);
  range = sl_range_clip (sl_trace_get_range (run->trace), run->scope.range);
  return sl_axis_convert (range.end - range.start, measures->times.axis, axis);
}

static void
sum_up (SlComparison *self)
{
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->changes->len, MAX_CHANGES_TOLD); i++)
    {
      const SlFigureChange *change = &g_array_index (self->changes, SlFigureChange, i);
      g_autofree char *sentence = sl_figure_change_is_real (change)
                                      ? sl_figure_change_describe (change, self->report->times.axis)
                                      : NULL;

      if (sentence != NULL)
        g_string_append_printf (summary, "%s ", sentence);
    }
  self->report->summary = g_string_chunk_insert (
      self->report->strings, g_string_append (summary, self->length_summary)->str);
}

static void
compare (SlComparison *self, const SlRun *before, const SlRun *after, SlJob *job)
{
  g_autoptr (SlReport) earlier = sl_measure (before, after, job);
  g_autoptr (SlReport) later = sl_measure (after, before, job);
  SlReport *report = self->report;
  g_autofree char *summary = NULL;

  if (sl_job_is_cancelled (job))
    return;
  self->before_length = get_length (before, earlier, report->times.axis);
  self->after_length = get_length (after, later, report->times.axis);
  summary = sl_comparison_describe (self,
                                    sl_run_is_build (before) && sl_run_is_build (after)
                                        ? _ ("The compile time went from %s to %s (%s).")
                                        : _ ("The length went from %s to %s (%s)."),
                                    self->before_length, self->after_length);
  self->length_summary = g_string_chunk_insert (report->strings, summary);
  self->changes = sl_key_figures_match (report, earlier, later);
  sum_up (self);
  sl_report_add_figure_changes (report, self->changes);
  sl_report_add_amount (report, "before_length", NULL, SL_VALUE_DURATION, self->before_length);
  sl_report_add_amount (report, "after_length", NULL, SL_VALUE_DURATION, self->after_length);
  if (sl_run_is_build (before) && sl_run_is_build (after))
    compare_files (self, before, after);
  sl_report_compare (report, earlier, later, job);
}

static gboolean
check_one_way (const SlRun *one, const SlRun *other, GError **error)
{
  if (one->trace != NULL && sl_trace_is_in_capture_order (one->trace))
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s is in capture order, so it has no times to compare"), one->name);
  else if (one->trace == NULL && !sl_run_is_build (other))
    g_set_error (
        error, SL_ERROR, SL_ERROR_INVALID,
        _ ("%s is a build, and can only be compared with time traces from clang, which %s is not"),
        one->name, other->name);
  else if (sl_run_get_times (one).axis == SL_AXIS_CYCLES &&
           sl_run_get_times (other).axis != SL_AXIS_CYCLES)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s counts cycles and %s counts time. Give a clock rate to compare them"),
                 one->name, other->name);
  else
    return TRUE;
  return FALSE;
}

SlComparison *
sl_comparison_new (const SlRun *before, const SlRun *after, SlJob *job, GError **error)
{
  g_autofree char *title = g_strdup_printf ("%s → %s", before->name, after->name);
  SlAxis axis = sl_run_get_times (before).axis;
  g_autoptr (SlComparison) self = NULL;

  if (!check_one_way (before, after, error) || !check_one_way (after, before, error))
    return NULL;
  self = g_new0 (SlComparison, 1);

  /* Two sides that differ in their ticks meet in nanoseconds. */
  self->report = sl_report_new (
      title, (SlTimeContext){ axis == sl_run_get_times (after).axis ? axis : SL_AXIS_TIME, NULL });
  compare (self, before, after, job);
  return sl_job_check (job, error) ? g_steal_pointer (&self) : NULL;
}

void
sl_comparison_free (SlComparison *self)
{
  g_clear_pointer (&self->before_files.unmatched, g_ptr_array_unref);
  g_clear_pointer (&self->after_files.unmatched, g_ptr_array_unref);
  g_clear_pointer (&self->changes, g_array_unref);
  sl_report_unref (self->report);
  g_free (self);
}

char *
sl_comparison_describe (const SlComparison *self,
                        const char *format,
                        SlTimeSum before,
                        SlTimeSum after)
{
  g_autofree char *earlier = sl_time_format (self->report->times.axis, before);
  g_autofree char *later = sl_time_format (self->report->times.axis, after);
  g_autofree char *growth = sl_format_growth (before, after);

  return g_strdup_printf (format, earlier, later, growth);
}
