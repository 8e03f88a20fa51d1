#include "recipe/sl-preview.h"
#include "support/sl-test.h"

/* The window's ways into an archive. The command line has tests of its own. */

static gint64
get_start (SlTrace *trace, const char *name)
{
  return sl_trace_get_spans (trace)[sl_test_find (trace, name)].start;
}

static void
test_open (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_test_get_path ("cases/ranks-and-table.zip"));
  g_autoptr (SlTrace) trace =
      sl_load_file (file, "a.zip", &(SlReadOptions){ 0 }, SL_LOAD_KEEP_TEXT, NULL, NULL);

  g_assert_cmpuint (sl_trace_get_counts (trace)->intervals, ==, 2);
  g_assert_cmpint (get_start (trace, "a"), ==, 0);
  g_assert_cmpint (get_start (trace, "b"), ==, 2000);
}

static void
test_preview_offers_the_tables_columns (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_test_get_path ("cases/ranks-and-table.zip"));
  g_autoptr (SlPreview) preview =
      sl_preview_new (file, "a.zip", &(SlReadOptions){ .time_base.unit = SL_UNIT_MS }, NULL);

  g_assert_no_error (preview->error);
  g_assert_true (preview->options.format == &sl_format_table);
  g_assert_cmpstr (preview->column_names->pdata[preview->proposal[SL_ROLE_END]], ==, "end");
  g_assert_cmpint (get_start (preview->trace, "load"), ==, 1000000);
  g_assert_cmpint (sl_trace_get_spans (preview->trace)[sl_test_find (preview->trace, "a")].end -
                       get_start (preview->trace, "a"),
                   ==, 5000);
}

static void
test_cancelling_is_no_damage (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_test_get_path ("cases/ranks-and-table.zip"));
  g_autoptr (SlJob) job = sl_job_new ();
  g_autoptr (SlInput) input = sl_input_open (file, "a.zip", NULL, job, NULL);
  g_autoptr (GError) error = NULL;

  sl_job_cancel (job);
  g_assert_null (sl_load_input (input, &(SlReadOptions){ 0 }, SL_LOAD_DEFAULT, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/archive/open", test_open);
  g_test_add_func ("/archive/preview", test_preview_offers_the_tables_columns);
  g_test_add_func ("/archive/cancel", test_cancelling_is_no_damage);
  return g_test_run ();
}
