#include "analysis/sl-functions.h"
#include "fuzz/sl-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const SlReadOptions options = { .format = &sl_format_json };
  g_autoptr (SlTrace) trace = sl_test_try_load ((const char *) data, (gssize) size, &options, NULL);
  g_autoptr (SlFlame) flame =
      trace != NULL ? sl_flame_new_for_stacks (trace, SL_SCOPE_ALL, NULL) : NULL;
  g_autoptr (SlFlame) bottom_up = flame != NULL ? sl_flame_new_bottom_up (flame, NULL) : NULL;

  if (flame == NULL || bottom_up == NULL || sl_trace_get_counts (trace)->stack_samples == 0)
    return 0;
  g_assert_cmpuint (flame->nodes[0].count, <=, sl_trace_get_counts (trace)->stack_samples);
  g_assert_true (flame->nodes[0].total == bottom_up->nodes[0].total);
  g_array_unref (sl_functions_list (flame, TRUE));
  sl_fuzz_open (data, size, &options);
  return 0;
}
