#include <glib/gstdio.h>

#include "export/sl-save.h"
#include "recipe/sl-combine.h"
#include "recipe/sl-merge.h"
#include "recipe/sl-recipe.h"
#include "support/sl-test.h"

#define OLD_TEXT "the old file"

typedef struct
{
  char *folder;
  char *path;
  SlProblems *warnings;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer name)
{
  fixture->folder = g_dir_make_tmp ("spanlane-XXXXXX", NULL);
  fixture->path = g_build_filename (fixture->folder, name, NULL);
  fixture->warnings = sl_problems_new ();
  g_assert_true (g_file_set_contents (fixture->path, OLD_TEXT, -1, NULL));
}

/* Removing the folder fails if a temporary file was left in it. */
static void
tear_down (Fixture *fixture, gconstpointer name)
{
  g_assert_no_errno (g_unlink (fixture->path));
  g_assert_no_errno (g_rmdir (fixture->folder));
  sl_problems_free (fixture->warnings);
  g_free (fixture->path);
  g_free (fixture->folder);
}

static SlTrace *
open_path (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  SlTrace *trace =
      sl_load_file (file, path, &(SlReadOptions){ 0 }, SL_LOAD_KEEP_TEXT, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static SlTrace *
load_many (guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "{'ph':'X','name':'n%u','ts':%u,'dur':1}\n", i % 97, i);
  return sl_test_load (text->str);
}

static void
assert_span (SlTrace *trace, const char *name, gint64 start, gint64 end)
{
  const SlSpan *span = &sl_trace_get_spans (trace)[sl_test_find (trace, name)];

  g_assert_cmpint ((gint64) sl_axis_convert (span->start, sl_trace_get_axis (trace), SL_AXIS_TIME),
                   ==, start);
  g_assert_cmpint ((gint64) sl_axis_convert (span->end, sl_trace_get_axis (trace), SL_AXIS_TIME),
                   ==, end);
}

static gpointer
cancel_once_under_way (gpointer job)
{
  while (sl_job_get_progress (job) <= 0)
    g_thread_yield ();
  sl_job_cancel (job);
  return NULL;
}

static void
test_cancel_midway (Fixture *fixture, gconstpointer name)
{
  g_autoptr (SlTrace) trace = load_many (500000);
  g_autoptr (SlJob) job = sl_job_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  GThread *thread = g_thread_new ("cancel", cancel_once_under_way, job);

  g_assert_false (
      sl_save (trace, &(SlSaveOptions){ 0 }, fixture->path, fixture->warnings, job, &error));
  g_thread_join (thread);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (g_file_get_contents (fixture->path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, OLD_TEXT);
}

static void
test_file_changes_after_loading (Fixture *fixture, gconstpointer name)
{
  g_autoptr (SlTrace) original = load_many (30000);
  g_autoptr (SlJob) job = sl_job_new ();
  g_autoptr (SlTrace) opened = NULL;
  g_autoptr (SlTrace) reopened = NULL;

  g_assert_true (
      sl_save (original, &(SlSaveOptions){ 0 }, fixture->path, fixture->warnings, NULL, NULL));
  opened = open_path (fixture->path);
  g_assert_no_errno (truncate (fixture->path, 10));
  g_assert_true (
      sl_save (opened, &(SlSaveOptions){ 0 }, fixture->path, fixture->warnings, job, NULL));
  g_assert_cmpfloat (sl_job_get_progress (job), ==, 1);
  reopened = open_path (fixture->path);
  g_assert_cmpuint (sl_trace_get_counts (reopened)->intervals, ==, 30000);
  g_assert_cmpuint (sl_problems_get_length (fixture->warnings), ==, 0);
}

static void
test_time_base_survives (Fixture *fixture, gconstpointer name)
{
  g_autoptr (SlTrace) trace = sl_test_load ("[{'ph':'X','name':'a','ts':1800,'dur':900}]");
  g_autoptr (SlTrace) clocked =
      sl_load_with_time_base (trace, NULL, (SlTimeBase){ SL_UNIT_CYCLES, 1800000000 }, NULL, NULL);
  g_autoptr (SlTrace) reopened = NULL;
  g_autoptr (SlTrace) unclocked = NULL;

  assert_span (trace, "a", 1800000, 2700000);
  assert_span (clocked, "a", 1000, 1500);
  g_assert_true (
      sl_save (clocked, &(SlSaveOptions){ 0 }, fixture->path, fixture->warnings, NULL, NULL));
  reopened = open_path (fixture->path);
  assert_span (reopened, "a", 1000, 1500);
  unclocked =
      sl_load_with_time_base (reopened, NULL, (SlTimeBase){ .unit = SL_UNIT_CYCLES }, NULL, NULL);
  g_assert_cmpint (sl_trace_get_axis (unclocked), ==, SL_AXIS_CYCLES);
  assert_span (unclocked, "a", 1800000, 2700000);
}

static SlTrace *
combine (SlTrace *first, SlTrace *second, SlAlignment alignment)
{
  g_autoptr (SlRecipe) recipe = sl_recipe_new ();
  SlFootprint footprints[] = { sl_footprint_of_trace (first, 0),
                               sl_footprint_of_trace (second, 0) };

  sl_footprints_align (footprints, 2, alignment);
  sl_recipe_add_trace (recipe, first, footprints[0].shift, 0);
  sl_recipe_add_trace (recipe, second, footprints[1].shift, 0);
  return sl_recipe_load (recipe, SL_LOAD_KEEP_TEXT, NULL, NULL);
}

static void
test_combine_in_steps (void)
{
  g_autoptr (SlTrace) a =
      sl_test_load ("{'beginningOfTime':30,'traceEvents':[{'ph':'i','name':'a','ts':1}]}");
  g_autoptr (SlTrace) b =
      sl_test_load ("{'beginningOfTime':20,'traceEvents':[{'ph':'i','name':'b','ts':1}]}");
  g_autoptr (SlTrace) c =
      sl_test_load ("{'beginningOfTime':15,'traceEvents':[{'ph':'i','name':'c','ts':1}]}");
  g_autoptr (SlTrace) two = combine (a, b, SL_ALIGN_ORIGINS);
  g_autoptr (SlTrace) three = combine (two, c, SL_ALIGN_ORIGINS);

  assert_span (three, "a", 16000, 16000);
  assert_span (three, "b", 6000, 6000);
  assert_span (three, "c", 1000, 1000);
  g_assert_cmpuint (sl_trace_get_processes (three)->len, ==, 3);
}

static void
test_time_base_of_combined (void)
{
  g_autoptr (SlTrace) a = sl_test_load ("{'spanlane':{'version':1,'unit':'cycles'},"
                                        "'traceEvents':[{'ph':'X','name':'a','ts':100,'dur':10}]}");
  g_autoptr (SlTrace) b = sl_test_load ("{'spanlane':{'version':1,'unit':'cycles'},"
                                        "'traceEvents':[{'ph':'X','name':'b','ts':900,'dur':20}]}");
  g_autoptr (SlTrace) both = combine (a, b, SL_ALIGN_STARTS);
  g_autoptr (SlTrace) clocked =
      sl_load_with_time_base (both, NULL, (SlTimeBase){ SL_UNIT_CYCLES, 2000000000 }, NULL, NULL);
  g_autoptr (SlTrace) one_changed =
      sl_load_with_time_base (clocked, sl_trace_get_parts (clocked)->pdata[0],
                              (SlTimeBase){ .unit = SL_UNIT_NS }, NULL, NULL);

  assert_span (clocked, "a", 50, 55);
  assert_span (clocked, "b", 50, 60);
  assert_span (one_changed, "a", 100, 110);
  assert_span (one_changed, "b", 50, 60);
}

static SlTrace *
merge_row (Fixture *fixture, SlTrace *trace, const char *row)
{
  g_autofree char *text = g_strconcat ("Process,Metric,TimestampRaw,Value\n", row, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (fixture->path);
  SlMergePlan plan = sl_merge_plan_with_offset (trace, 0);
  g_autoptr (SlReadings) readings = NULL;
  guint64 n_added;

  g_assert_true (g_file_set_contents (fixture->path, text, -1, NULL));
  readings = sl_readings_open (file, "counters", &(SlReadOptions){ 0 }, NULL, NULL);
  return sl_merge (trace, readings, &plan, &n_added, NULL, NULL);
}

/* The first merge names the process, and only the second has a sample in the range. */
static void
test_range_of_two_merges (Fixture *fixture, gconstpointer name)
{
  g_autoptr (SlTrace) trace = load_many (100);
  g_autoptr (SlTrace) once = merge_row (fixture, trace, "GPU,Load,80,1\n");
  g_autoptr (SlTrace) twice = merge_row (fixture, once, "GPU,Load,10,2\n");
  g_autoptr (SlTrace) saved = NULL;

  g_assert_true (sl_save (twice, &(SlSaveOptions){ .scope = &(SlScope){ .range = { 0, 50000 } } },
                          fixture->path, fixture->warnings, NULL, NULL));
  saved = open_path (fixture->path);
  g_assert_cmpstr (sl_process_get_name (sl_trace_get_processes (saved)->pdata[0]), ==, "GPU");
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add ("/save/cancel/gzip", Fixture, "t.json.gz", set_up, test_cancel_midway, tear_down);
  g_test_add ("/save/cancel/html", Fixture, "t.html", set_up, test_cancel_midway, tear_down);
  g_test_add ("/save/file-changes-after-loading", Fixture, "t.json", set_up,
              test_file_changes_after_loading, tear_down);
  g_test_add ("/save/time-base-survives", Fixture, "t.json.zst", set_up, test_time_base_survives,
              tear_down);
  g_test_add ("/save/range-of-two-merges", Fixture, "t.json", set_up, test_range_of_two_merges,
              tear_down);
  g_test_add_func ("/combine/in-steps", test_combine_in_steps);
  g_test_add_func ("/combine/time-base", test_time_base_of_combined);
  return g_test_run ();
}
