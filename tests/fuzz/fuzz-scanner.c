#include "fuzz/sl-fuzz.h"
#include "support/sl-test-reader.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  sl_test_assert_habits_change_nothing ((const char *) data, size);
  sl_fuzz_open (data, size, NULL);
  return 0;
}
