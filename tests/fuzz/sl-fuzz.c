#include "fuzz/sl-fuzz.h"

static void
check_spans (SlTrace *trace)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlRange range = sl_trace_get_range (trace);

  for (SlItem item = 0; item < sl_trace_get_n_items (trace); item++)
    {
      const SlSpan *span = &spans[item];

      g_assert_true (range.start <= span->start && span->start <= span->end);
      g_assert_true (span->end <= range.end);
      g_assert_true (span->self >= 0 && span->self <= span->end - span->start);
      g_assert_true (span->parent == SL_NO_ITEM || span->parent < item);
      g_assert_true (g_utf8_validate (sl_trace_get_string (trace, span->name), -1, NULL));
    }
}

void
sl_fuzz_open (const guint8 *data, gsize size, const SlReadOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SlTrace) trace =
      sl_test_try_load ((const char *) data, (gssize) size, options, &error);

  if (trace == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }
  check_spans (trace);
}
