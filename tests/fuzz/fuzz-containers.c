#include "fuzz/sl-fuzz.h"

/* Archives, compressed data and encodings. Each input is read in two ways, so that the corpus
 * holds plain files. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const char *const encodings[] = { "UTF-16", "UTF-8", "CP1255", "SHIFT_JIS", "UTF-32" };
  g_auto (SlReadOptions) options = { .encoding =
                                         g_strdup (encodings[size % G_N_ELEMENTS (encodings)]) };

  sl_fuzz_open (data, size, NULL);
  sl_fuzz_open (data, size, &options);
  return 0;
}
