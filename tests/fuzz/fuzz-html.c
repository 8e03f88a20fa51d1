#include "fuzz/sl-fuzz.h"

/* Mutation rarely gets through base64, so the bytes are also read as the content of a block. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  SlReadOptions options = { .format = &sl_format_catapult_html };
  g_autofree char *base64 = g_base64_encode (data, size);
  g_autoptr (GString) page = g_string_new ("<script id=\"viewer-data\" type=\"text/plain\">\n");

  sl_fuzz_open (data, size, &options);
  g_string_append_printf (page, "%s\n</script>\n", base64);
  g_string_append_len (page, (const char *) data, (gssize) size);
  sl_fuzz_open ((const guint8 *) page->str, page->len, NULL);
  return 0;
}
