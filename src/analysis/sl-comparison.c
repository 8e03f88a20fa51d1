#include "analysis/sl-comparison.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-build-matching.h"
#include "analysis/reports/sl-build-changes.h"
#include "analysis/sl-analyses.h"
#include "base/sl-error.h"
#include "model/sl-coverage.h"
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

/* Matches that lie within each other count once. States repeat the time of work, so they count only
 * where no work matches. */
static SlTimeSum
measure_matches (SlTrace *trace, SlScope scope)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_auto (SlVector) coverage = { 0 };
  SlTimeSum sums[2] = { 0 };

  for (guint i = 0; i < threads->len; i++)
    if (sl_lane_set_has (scope.lanes, threads->pdata[i]))
      {
        sl_coverage_of_thread (&coverage, trace, threads->pdata[i], scope.range, scope.items);
        sums[sl_lane_holds_work (threads->pdata[i]) != FALSE] += sl_coverage_get_length (&coverage);
      }
  return sums[TRUE] > 0 ? sums[TRUE] : sums[FALSE];
}

static SlTimeSum
get_length (const SlRun *run, const SlReport *measures, SlAxis axis)
{
  const SlFact *compile_time = sl_report_find_fact (measures, "compile_time");
  SlRange range;

  if (run->scope.items != NULL)
    return sl_axis_convert (measure_matches (run->trace, run->scope), measures->times.axis, axis);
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

static const char *
get_length_format (const SlRun *before, const SlRun *after)
{
  if (before->scope.items != NULL)
    return _ ("The time in what matches went from %s to %s (%s).");
  return sl_run_is_build (before) && sl_run_is_build (after)
             ? _ ("The compile time went from %s to %s (%s).")
             : _ ("The length went from %s to %s (%s).");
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
  summary = sl_comparison_describe (self, get_length_format (before, after), self->before_length,
                                    self->after_length);
  self->length_summary = g_string_chunk_insert (report->strings, summary);
  self->changes = sl_key_figures_match (report, earlier, later);
  sum_up (self);
  sl_report_add_figure_changes (report, self->changes);
  sl_report_add_amount (report, "before_length", NULL, SL_VALUE_DURATION, self->before_length);
  sl_report_add_amount (report, "after_length", NULL, SL_VALUE_DURATION, self->after_length);
  sl_report_compare (report, earlier, later, job);
}

static SlBuild *
dup_build (const SlRun *run)
{
  return run->trace == NULL ? sl_build_ref (run->folder->build)
                            : sl_build_new_for_trace (run->trace, run->scope);
}

static GArray *
compare_files (SlComparison *self, SlBuild *before, SlBuild *after)
{
  GArray *changes =
      sl_match_files (before, after, self->report, &self->before_files, &self->after_files);

  add_shared_files (self->report, "before_shared_length", "only_before", &self->before_files);
  add_shared_files (self->report, "after_shared_length", "only_after", &self->after_files);
  sl_report_add_file_changes (self->report, changes);
  return changes;
}

static void
sum_up_builds (SlComparison *self, const char *cause, const char *guessed_map)
{
  g_autoptr (GString) summary = g_string_new (cause);
  g_auto (GStrv) folders = guessed_map != NULL ? g_strsplit (guessed_map, "=", 2) : NULL;

  g_string_append (g_string_append (summary, cause != NULL ? " " : ""), self->report->summary);
  if (folders != NULL)
    g_string_append_printf (g_string_append_c (summary, ' '),
                            _ ("Paths in %s are matched with those in %s."),
                            sl_report_spell_name (self->report, folders[0]),
                            sl_report_spell_name (self->report, folders[1]));
  self->report->summary = g_string_chunk_insert (self->report->strings, summary->str);
}

/* A report of one trace has its name for that of its file. */
static gboolean
is_one_compile (const SlRun *run, SlBuild *build)
{
  return (run->trace != NULL || run->folder->files == NULL) &&
         sl_build_get_compiles (build)->len == 1;
}

static void
compare_builds (SlComparison *self,
                const SlRun *before,
                const SlRun *after,
                const char *const *path_map,
                SlJob *job)
{
  g_autoptr (SlBuild) one = dup_build (before);
  g_autoptr (SlBuild) other = dup_build (after);
  g_autoptr (SlBuild) mapped =
      path_map != NULL ? sl_build_dup_matched (one, other, path_map) : sl_build_ref (one);
  g_autofree char *guess = sl_builds_guess_path_map (mapped, other);
  const char *const guessed_map[] = { guess, NULL };
  g_autoptr (SlBuildFolder) earlier =
      sl_build_folder_new (before->name, sl_build_dup_matched (mapped, other, guessed_map));
  g_autoptr (SlBuildFolder) later = sl_build_folder_new (
      after->name, sl_build_is_partial (one) ? sl_build_dup_matched (other, earlier->build, NULL)
                                             : sl_build_ref (other));
  g_autoptr (GArray) files = NULL;
  g_autofree char *cause = NULL;

  compare (self, &(SlRun){ before->name, .folder = earlier, .scope = SL_SCOPE_ALL },
           &(SlRun){ after->name, .folder = later, .scope = SL_SCOPE_ALL }, job);
  if (sl_job_is_cancelled (job))
    return;
  if (!is_one_compile (before, one) || !is_one_compile (after, other))
    files = compare_files (self, earlier->build, later->build);
  if (sl_problems_find_loss (sl_run_get_problems (before)) != NULL ||
      sl_problems_find_loss (sl_run_get_problems (after)) != NULL)
    cause = g_strdup (
        _ ("Some traces are damaged, so what seems to have changed may only be missing."));
  else
    cause = sl_build_change_dup_cause (self->report, files, earlier->build, later->build);
  sum_up_builds (self, cause, guess);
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
sl_comparison_new (const SlRun *before,
                   const SlRun *after,
                   const char *const *path_map,
                   SlJob *job,
                   GError **error)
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
  sl_report_add_filter (self->report, before->scope.filter);
  if (sl_run_is_build (before) && sl_run_is_build (after) && before->scope.items == NULL)
    compare_builds (self, before, after, path_map, job);
  else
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
