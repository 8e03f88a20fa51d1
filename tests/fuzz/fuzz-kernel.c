#include "analysis/sl-analyses.h"
#include "fuzz/sl-fuzz.h"
#include "model/sl-schedule.h"

static void
check_lane (SlTrace *trace, SlThread *lane)
{
  const SlRows *rows = sl_thread_get_rows (lane);
  const SlSpan *spans = sl_trace_get_spans (trace);
  const SlLaneRole *role = sl_lane_get_role (SL_LANE (lane));

  for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
    {
      g_autoptr (SlExplanation) explanation = sl_explanation_new (trace, item);

      sl_explain (explanation);
      if (item > rows->first && role == &sl_role_cpu)
        g_assert_cmpint (spans[item - 1].end, <=, spans[item].start);
      if (item > rows->first && role == &sl_role_thread_states)
        g_assert_cmpint (spans[item - 1].end, ==, spans[item].start);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const SlReadOptions options = { .format = &sl_format_kernel };
  g_autoptr (SlTrace) trace = sl_test_try_load ((const char *) data, (gssize) size, &options, NULL);

  if (trace == NULL)
    return 0;
  for (guint i = 0; i < sl_trace_get_threads (trace)->len; i++)
    check_lane (trace, sl_trace_get_threads (trace)->pdata[i]);
  sl_report_unref (sl_analyze (&(SlRun){ "t", trace, .scope = SL_SCOPE_ALL, .max_rows = 3 }, NULL));
  sl_fuzz_open (data, size, &options);
  return 0;
}
