#include "fuzz/sl-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  sl_fuzz_open (data, size, &(SlReadOptions){ .format = &sl_format_ninja });
  return 0;
}
