#include <glib/gstdio.h>
#include <unistd.h>

#include "model/sl-event-reader.h"
#include "readers/trace-event/sl-event.h"
#include "support/sl-test-reader.h"

#define ALL_PHASES "XXXBEbenstfiCP"
#define ONE_BLOCK ((gsize) 1 << 22)

static char *
describe_read (const GString *text, gsize block_size, const char *n_threads)
{
  g_autoptr (SlTrace) trace = NULL;

  g_setenv ("SPANLANE_THREADS", n_threads, TRUE);
  trace = sl_test_read_in_blocks (text->str, text->len, block_size);
  return sl_test_describe (trace);
}

static void
assert_same_however_split (const GString *text)
{
  static const gsize sizes[] = { 1, 17, 150, 401, 1000, 4096 };
  static const char *const widths[] = { "1", "2", "7" };
  g_autofree char *expected = describe_read (text, ONE_BLOCK, "1");

  g_assert_cmpstr (expected, !=, "");
  for (gsize size = text->len > 2000; size < G_N_ELEMENTS (sizes); size++)
    for (gsize width = 0; width < G_N_ELEMENTS (widths); width++)
      {
        g_autofree char *actual = describe_read (text, sizes[size], widths[width]);

        g_assert_cmpstr (actual, ==, expected);
      }
}

static void
test_sound_documents (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 6; round++)
    {
      g_autoptr (GString) text = sl_test_make_document (random, ALL_PHASES, 120, NULL);

      assert_same_however_split (text);
    }
}

static void
test_damaged_documents (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 9; round++)
    {
      g_autoptr (GString) text = sl_test_make_document (random, ALL_PHASES, 120, NULL);

      for (guint i = 0; i < 60; i++)
        text->str[g_rand_int_range (random, 2, (int) text->len)] =
            "{}[]\",:\\\n\xff"[g_rand_int_range (random, 0, 11)];
      assert_same_however_split (text);
    }
}

/* Each of these makes a wrong guess at a block's start look right. */
static void
test_events_inside_events (void)
{
  g_autoptr (GString) text = g_string_new ("{'before':[");
  g_autoptr (SlTrace) trace = NULL;
  const char *fake = "{'ph':'X','ts':1,'dur':1},";

  for (guint i = 0; i < 30; i++)
    {
      g_string_append (text, fake);
      if (i == 9)
        g_string_append (text,
                         "0],'traceEvents':[{'ph':'i','ts':1},{'ph':'i','ts':2,'args':{'a':[");
      else if (i == 19)
        g_string_append (text, "0]}},{'ph':'i','ts':3}],'after':[");
    }
  g_strdelimit (g_string_append (text, "0]}")->str, "'", '"');
  assert_same_however_split (text);
  trace = sl_test_read_in_blocks (text->str, text->len, 100);
  g_assert_cmpuint (sl_trace_get_counts (trace)->events, ==, 3);
  g_assert_cmpuint (sl_problems_get_total (sl_trace_get_problems (trace)), ==, 0);
}

static void
test_kept_text (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) text = sl_test_make_document (random, "X", 200, NULL);
  g_autoptr (SlTrace) trace = sl_test_read_in_blocks (text->str, text->len, 64);
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);

  g_assert_cmpuint (sl_trace_get_n_items (trace), ==, 200);
  sl_json_pad_string (text);
  for (SlItem item = 0; item < 200; item++)
    {
      const SlSpan *span = &sl_trace_get_spans (trace)[item];
      g_autofree char *time = sl_event_reader_dup_fact (reader, span->source, SL_FACT_TIME);
      SlEvent event;

      g_assert_cmpint (sl_event_parse (&event, text->str + span->source, text->str + text->len), ==,
                       SL_EVENT_OK);
      g_assert_true (sl_json_text_equal (sl_event_get (&event, SL_FIELD_NAME),
                                         sl_trace_get_string (trace, span->name)));
      g_assert_true (sl_json_text_equal (sl_event_get (&event, SL_FIELD_TS), time));
    }
}

/* A file that was opened, of which only the head has been read so far. */
typedef struct
{
  char *path;
  int descriptor;
  GString *text;
  GArray *places;
  SlJob *job;
  SlInput *input;
  SlLoader *loader;
} Loading;

static void
begin_loading (Loading *self, gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GFile) file = NULL;

  g_setenv ("SPANLANE_THREADS", "4", TRUE);
  self->places = g_array_new (FALSE, FALSE, sizeof (SlRange));
  self->text = sl_test_make_document (random, "X", 3000, self->places);
  self->descriptor = g_file_open_tmp (NULL, &self->path, NULL);
  g_assert_cmpint (write (self->descriptor, self->text->str, self->text->len), ==, self->text->len);
  file = g_file_new_for_path (self->path);
  self->job = sl_job_new ();
  self->input = sl_input_open (file, "test", NULL, self->job, NULL);
  self->loader = sl_loader_new (SL_LOAD_KEEP_TEXT, self->job);
  sl_loader_set_block_size (self->loader, 4096);
}

static SlTrace *
finish_loading (Loading *self, GError **error)
{
  const SlPlacement placement = { 0 };

  if (sl_loader_add_json (self->loader, self->input, &placement, error) == NULL)
    return NULL;
  return sl_loader_finish (self->loader, error);
}

static void
end_loading (Loading *self, gconstpointer data)
{
  sl_loader_free (self->loader);
  sl_input_free (self->input);
  g_object_unref (self->job);
  close (self->descriptor);
  g_unlink (self->path);
  g_free (self->path);
  g_string_free (self->text, TRUE);
  g_array_unref (self->places);
}

static void
test_truncated_while_loading (Loading *self, gconstpointer data)
{
  g_autoptr (SlTrace) trace = NULL;

  g_assert_no_errno (
      ftruncate (self->descriptor, g_array_index (self->places, SlRange, 2000).start + 9));
  trace = finish_loading (self, NULL);
  g_assert_cmpuint (sl_trace_get_n_items (trace), ==, 2000);
  g_assert_nonnull (
      strstr (sl_problems_get (sl_trace_get_problems (trace), 0)->message, "cut off"));
}

static void
test_overwritten_while_loading (Loading *self, gconstpointer data)
{
  gint64 start = g_array_index (self->places, SlRange, 2000).start;
  gsize length = (gsize) (g_array_index (self->places, SlRange, 2099).end - start);
  g_autofree char *noise = g_strnfill (length, '?');
  g_autoptr (SlTrace) trace = NULL;

  g_assert_cmpint (pwrite (self->descriptor, noise, length, start), ==, length);
  trace = finish_loading (self, NULL);
  g_assert_cmpuint (sl_trace_get_n_items (trace), ==, 2900);
  g_assert_cmpuint (sl_problems_get_total (sl_trace_get_problems (trace)), ==, 1);
}

static void
test_truncated_after_loading (Loading *self, gconstpointer data)
{
  g_autoptr (SlTrace) trace = finish_loading (self, NULL);
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);
  SlRange last = g_array_index (self->places, SlRange, 2999);
  g_autofree char *time = NULL;
  SlEvent event;

  g_assert_cmpfloat (sl_job_get_progress (self->job), ==, 1);
  g_assert_no_errno (ftruncate (self->descriptor, 0));
  time = sl_event_reader_dup_fact (reader, (guint64) last.start, SL_FACT_TIME);
  sl_json_pad_string (self->text);
  sl_event_parse (&event, self->text->str + last.start, self->text->str + self->text->len);
  g_assert_nonnull (time);
  g_assert_true (sl_json_text_equal (sl_event_get (&event, SL_FIELD_TS), time));
}

static void
test_cancelled_while_reading (Loading *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  sl_job_cancel (self->job);
  g_assert_null (finish_loading (self, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_cancelled_while_building (Loading *self, gconstpointer data)
{
  const SlPlacement placement = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (sl_loader_add_json (self->loader, self->input, &placement, NULL));
  sl_job_cancel (self->job);
  g_assert_null (sl_loader_finish (self->loader, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The limit stops the workers in the middle of the file, as a cancel or a read error does. */
static void
test_stopped_midway (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GString) text = sl_test_make_document (random, ALL_PHASES, 20000, NULL);

  g_setenv ("SPANLANE_THREADS", "5", TRUE);
  g_setenv ("SPANLANE_MEMORY_LIMIT", "1", TRUE);
  g_assert_null (sl_test_read_in_blocks (text->str, text->len, 2048));
  g_unsetenv ("SPANLANE_MEMORY_LIMIT");
}

static void
add_loading_test (const char *path, void (*test) (Loading *, gconstpointer))
{
  g_test_add (path, Loading, NULL, begin_loading, test, end_loading);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/pipeline/sound-documents", test_sound_documents);
  g_test_add_func ("/pipeline/damaged-documents", test_damaged_documents);
  g_test_add_func ("/pipeline/events-inside-events", test_events_inside_events);
  g_test_add_func ("/pipeline/kept-text", test_kept_text);
  g_test_add_func ("/pipeline/stopped-midway", test_stopped_midway);
  add_loading_test ("/pipeline/truncated-while-loading", test_truncated_while_loading);
  add_loading_test ("/pipeline/overwritten-while-loading", test_overwritten_while_loading);
  add_loading_test ("/pipeline/truncated-after-loading", test_truncated_after_loading);
  add_loading_test ("/pipeline/cancelled-while-reading", test_cancelled_while_reading);
  add_loading_test ("/pipeline/cancelled-while-building", test_cancelled_while_building);
  return g_test_run ();
}
