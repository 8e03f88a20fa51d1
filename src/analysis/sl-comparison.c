#include "analysis/sl-comparison.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "analysis/sl-statistics.h"
#include "base/sl-error.h"
#include "base/sl-sort.h"

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const SlChange *one = a;
  const SlChange *other = b;
  int order = SL_COMPARE (ABS (sl_change_get (other, FALSE)), ABS (sl_change_get (one, FALSE)));

  if (order == 0)
    order = strcmp (one->name, other->name);
  return order != 0 ? order : SL_COMPARE (one->subject, other->subject);
}

static int
compare_total_changes (gconstpointer a, gconstpointer b)
{
  int order = SL_COMPARE (ABS (sl_change_get (b, TRUE)), ABS (sl_change_get (a, TRUE)));

  return order != 0 ? order : compare_changes (a, b);
}

static void
add_change (SlComparison *self, GArray *changes, SlChange change)
{
  change.name = g_string_chunk_insert (self->strings, change.name);
  g_array_append_val (changes, change);
}

/* Joins two arrays of SlBuildRow by name. */
static GArray *
join_rows (SlComparison *self, SlSubject subject, const GArray *before, const GArray *after)
{
  g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SlChange));

  for (guint i = 0; i < after->len; i++)
    g_hash_table_insert (unmatched, (gpointer) g_array_index (after, SlBuildRow, i).name,
                         &g_array_index (after, SlBuildRow, i).cost);
  for (guint i = 0; i < before->len; i++)
    {
      const SlBuildRow *row = &g_array_index (before, SlBuildRow, i);
      gpointer later = NULL;

      g_hash_table_steal_extended (unmatched, row->name, NULL, &later);
      add_change (self, changes,
                  (SlChange){ row->name, subject, row->cost,
                              later != NULL ? *(SlCost *) later : (SlCost){ 0 } });
    }
  for (guint i = 0; i < after->len; i++)
    {
      const SlBuildRow *row = &g_array_index (after, SlBuildRow, i);

      if (g_hash_table_contains (unmatched, row->name))
        add_change (self, changes, (SlChange){ row->name, subject, .after = row->cost });
    }
  g_array_sort (changes, compare_changes);
  return changes;
}

/* Two sides that differ in their ticks meet in nanoseconds. */
static SlTimeSum
convert (const SlComparison *self, SlAxis axis, SlTimeSum time)
{
  return sl_axis_convert (time, axis, self->axis);
}

static GArray *
dup_build_rows (const SlComparison *self, SlBuild *build, SlSubject subject)
{
  GArray *rows = g_array_copy ((GArray *) sl_build_get_rows (build, subject));

  for (guint i = 0; i < rows->len; i++)
    {
      SlCost *cost = &g_array_index (rows, SlBuildRow, i).cost;

      cost->total = convert (self, sl_build_get_axis (build), cost->total);
      cost->self = convert (self, sl_build_get_axis (build), cost->self);
    }
  return rows;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static SlSharedFiles
match_files (SlComparison *self, SlBuild *build, SlBuild *other)
{
  g_autoptr (GHashTable) others = g_hash_table_new (g_str_hash, g_str_equal);
  const GArray *compiles = sl_build_get_compiles (other);
  SlSharedFiles files = { .unmatched = g_ptr_array_new () };

  for (guint i = 0; i < compiles->len; i++)
    g_hash_table_add (others, (gpointer) g_array_index (compiles, SlCompile, i).name);
  compiles = sl_build_get_compiles (build);
  for (guint i = 0; i < compiles->len; i++)
    {
      const SlCompile *compile = &g_array_index (compiles, SlCompile, i);

      if (g_hash_table_contains (others, compile->name))
        files.length += compile->compile;
      else
        g_ptr_array_add (files.unmatched, g_string_chunk_insert (self->strings, compile->name));
    }
  files.length = convert (self, sl_build_get_axis (build), files.length);
  g_ptr_array_sort (files.unmatched, compare_names);
  return files;
}

static SlBuild *
dup_build (const SlRun *run)
{
  return run->trace != NULL ? sl_build_new_for_trace (run->trace, run->range)
                            : sl_build_ref (run->build);
}

static void
compare_builds (SlComparison *self, const SlRun *before_run, const SlRun *after_run)
{
  g_autoptr (SlBuild) before = dup_build (before_run);
  g_autoptr (SlBuild) after = dup_build (after_run);
  const GArray *headers;

  self->before_length =
      convert (self, sl_build_get_axis (before), sl_build_get_sums (before)->compile);
  self->after_length =
      convert (self, sl_build_get_axis (after), sl_build_get_sums (after)->compile);
  if (before_run->trace == NULL || after_run->trace == NULL)
    {
      self->before_files = match_files (self, before, after);
      self->after_files = match_files (self, after, before);
    }
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    {
      g_autoptr (GArray) before_rows = dup_build_rows (self, before, subject);
      g_autoptr (GArray) after_rows = dup_build_rows (self, after, subject);

      self->by_subject[subject] = join_rows (self, subject, before_rows, after_rows);
    }
  headers = self->by_subject[SL_SUBJECT_HEADER];
  self->names = g_array_copy (self->by_subject[SL_SUBJECT_TEMPLATE]);
  g_array_append_vals (self->names, headers->data, headers->len);
  g_array_sort (self->names, compare_changes);
}

/* Empty if the job was cancelled. */
static GArray *
dup_event_rows (const SlComparison *self, const SlRun *run, SlJob *job)
{
  SlAxis axis = sl_trace_get_axis (run->trace);
  g_autoptr (GArray) names = sl_statistics_by_name (run->trace, run->range, NULL, job);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (SlBuildRow));

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const SlNameStatistics *name = &g_array_index (names, SlNameStatistics, i);
      SlBuildRow row = { .name = sl_trace_get_string (run->trace, name->name),
                         .cost = { name->count, convert (self, axis, name->total),
                                   convert (self, axis, name->self) } };

      g_array_append_val (rows, row);
    }
  return rows;
}

static SlTimeSum
get_length (const SlComparison *self, const SlRun *run)
{
  SlRange range = sl_range_clip (sl_trace_get_range (run->trace), run->range);

  return convert (self, sl_trace_get_axis (run->trace), range.end - range.start);
}

static void
compare_traces (SlComparison *self, const SlRun *before, const SlRun *after, SlJob *job)
{
  g_autoptr (GArray) before_rows = dup_event_rows (self, before, job);
  g_autoptr (GArray) after_rows = dup_event_rows (self, after, job);

  self->before_length = get_length (self, before);
  self->after_length = get_length (self, after);
  self->names = join_rows (self, SL_SUBJECT_EVENT, before_rows, after_rows);
}

static gboolean
is_clang (const SlRun *run)
{
  return run->trace == NULL || sl_trace_is_clang (run->trace);
}

static SlAxis
get_axis (const SlRun *run)
{
  return run->trace != NULL ? sl_trace_get_axis (run->trace) : sl_build_get_axis (run->build);
}

static gboolean
check_one_way (const SlRun *one, const SlRun *other, GError **error)
{
  if (one->trace != NULL && sl_trace_is_in_capture_order (one->trace))
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("%s is in capture order, so it has no times to compare"), one->name);
  else if (one->trace == NULL && !is_clang (other))
    g_set_error (
        error, SL_ERROR, SL_ERROR_INVALID,
        _ ("%s is a build, and can only be compared with time traces from clang, which %s is not"),
        one->name, other->name);
  else if (get_axis (one) == SL_AXIS_CYCLES && get_axis (other) != SL_AXIS_CYCLES)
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
  g_autoptr (SlComparison) self = NULL;

  if (!check_one_way (before, after, error) || !check_one_way (after, before, error))
    return NULL;
  self = g_new0 (SlComparison, 1);
  self->axis = get_axis (before) == get_axis (after) ? get_axis (before) : SL_AXIS_TIME;
  self->is_build = is_clang (before) && is_clang (after);
  self->strings = g_string_chunk_new (G_MAXUINT16);
  if (self->is_build)
    compare_builds (self, before, after);
  else
    compare_traces (self, before, after, job);
  self->names_by_total = g_array_copy (self->names);
  g_array_sort (self->names_by_total, compare_total_changes);
  return sl_job_check (job, error) ? g_steal_pointer (&self) : NULL;
}

void
sl_comparison_free (SlComparison *self)
{
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    g_clear_pointer (&self->by_subject[subject], g_array_unref);
  g_clear_pointer (&self->before_files.unmatched, g_ptr_array_unref);
  g_clear_pointer (&self->after_files.unmatched, g_ptr_array_unref);
  g_array_unref (self->names);
  g_array_unref (self->names_by_total);
  g_string_chunk_free (self->strings);
  g_free (self);
}

gboolean
sl_comparison_get_table (const SlComparison *self, guint index, SlChangeTable *table)
{
  static const SlSubject further[] = { SL_SUBJECT_TEMPLATE_FAMILY, SL_SUBJECT_FUNCTION,
                                       SL_SUBJECT_EVENT };

  if (index == 0)
    *table = (SlChangeTable){ "names", self->is_build ? _ ("Templates and headers") : _ ("Events"),
                              self->names, FALSE };
  else if (index == 1)
    *table = (SlChangeTable){ "totals", _ ("By total time"), self->names_by_total, TRUE };
  else if (self->is_build && (index -= 2) < G_N_ELEMENTS (further))
    *table = (SlChangeTable){ sl_subject_get_list_id (further[index]),
                              sl_subject_get_title (further[index]),
                              self->by_subject[further[index]], FALSE };
  else
    return FALSE;
  return TRUE;
}

char *
sl_comparison_describe (const SlComparison *self)
{
  g_autofree char *before = sl_time_format (self->axis, self->before_length);
  g_autofree char *after = sl_time_format (self->axis, self->after_length);
  g_autofree char *growth = sl_format_growth (self->before_length, self->after_length);

  return g_strdup_printf (self->is_build ? _ ("The compile time went from %s to %s (%s).")
                                         : _ ("The length went from %s to %s (%s)."),
                          before, after, growth);
}
