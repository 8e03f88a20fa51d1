#include "analysis/build/sl-cxx-names.h"
#include "analysis/build/sl-header-paths.h"
#include "analysis/build/sl-include-lines.h"
#include "analysis/build/sl-saved-report.h"
#include "analysis/sl-comparison.h"
#include "fuzz/sl-fuzz.h"

static void
compare_with_itself (const guint8 *data, gsize size)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (data, (gssize) size, NULL);
  g_autoptr (SlInput) input = sl_input_new (stream, size, "test", NULL, NULL, NULL);
  g_autoptr (SlBuildFolder) folder =
      input != NULL ? sl_saved_report_read (input, NULL, NULL) : NULL;
  SlRun run = { "test", .folder = folder, .scope = SL_SCOPE_ALL };
  g_autoptr (SlComparison) comparison =
      folder != NULL ? sl_comparison_new (&run, &run, NULL, NULL, NULL) : NULL;

  g_assert_true (folder == NULL || comparison->before_length == comparison->after_length);
}

/* The same bytes as a saved report, a source file, a path and a symbol. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) data, (gssize) size);
  g_autofree char *key = sl_header_dup_key (text);
  g_autofree char *again = sl_header_dup_key (key);
  g_autofree char *name = sl_cxx_demangle (text);
  g_autofree char *family = sl_cxx_fold_arguments (text);
  g_autoptr (GPtrArray) includes = sl_text_dup_includes (text);

  g_assert_cmpstr (key, ==, again);
  g_assert_nonnull (name);
  g_assert_true (g_utf8_validate (family, -1, NULL));
  for (guint i = 0; i < includes->len; i++)
    g_assert_nonnull (strstr (text, includes->pdata[i]));
  compare_with_itself (data, size);
  return 0;
}
