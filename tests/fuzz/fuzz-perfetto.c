#include "analysis/sl-analyses.h"
#include "fuzz/sl-fuzz.h"

/* Saving and reopening take most of the time, which the fuzzer should spend on the reader. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define SAVE_ONE_IN 4
#else
#define SAVE_ONE_IN 1
#endif

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const SlReadOptions options = { .format = &sl_format_perfetto };
  g_autoptr (SlTrace) trace = sl_test_try_load ((const char *) data, (gssize) size, &options, NULL);

  sl_format_perfetto.matches ((SlSlice){ size > 0 ? (const char *) data : "", size });
  if (trace == NULL)
    return 0;
  sl_report_unref (sl_analyze (&(SlRun){ "t", trace, .scope = SL_SCOPE_ALL, .max_rows = 3 }, NULL));
  if (size % SAVE_ONE_IN == 0)
    sl_fuzz_open (data, size, &options);
  return 0;
}
