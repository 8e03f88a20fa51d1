#include "support/sl-test.h"

void
sl_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
}

const char *
sl_test_get_path (const char *relative)
{
  return g_test_get_filename (G_TEST_DIST, relative, NULL);
}

SlTrace *
sl_test_try_load (const char *bytes, gssize length, const SlReadOptions *options, GError **error)
{
  static const SlReadOptions defaults = { 0 };
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (
      bytes, length < 0 ? (gssize) strlen (bytes) : length, NULL);
  g_autoptr (SlInput) input = NULL;

  options = options != NULL ? options : &defaults;
  input = sl_input_new (stream, 0, "test", options->encoding, NULL, error);
  return input != NULL ? sl_load_input (input, options, SL_LOAD_KEEP_TEXT, NULL, error) : NULL;
}

SlTrace *
sl_test_load (const char *json)
{
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  g_autoptr (GError) error = NULL;
  SlTrace *trace = sl_test_try_load (text, -1, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

SlItem
sl_test_find (SlTrace *trace, const char *name)
{
  for (SlItem item = 0; item < sl_trace_get_n_items (trace); item++)
    if (g_str_equal (sl_trace_get_string (trace, sl_trace_get_spans (trace)[item].name), name))
      return item;
  g_error ("nothing is called %s", name);
}

SlItemSet *
sl_test_filter (SlTrace *trace, const char *text, SlFilterFlags flags, GError **error)
{
  g_autoptr (GError) own = NULL;
  g_autoptr (SlFilter) filter = sl_filter_parse (text, flags, error != NULL ? error : &own);
  SlItemSet *items =
      filter != NULL ? sl_filter_apply (filter, trace, NULL, error != NULL ? error : &own) : NULL;

  g_assert_no_error (own);
  return items;
}
