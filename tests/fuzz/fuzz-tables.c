#include "fuzz/sl-fuzz.h"

/* The first byte picks the options, so that each converter also meets input that it would not
 * have claimed. */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const char *const mappings[] = {
    NULL,
    "lane=1,name=2,start=3,end=4",
    "process=1,start=2,duration=3,value=4",
    "name=name,time=time,value=value",
  };
  g_auto (SlReadOptions) options = { 0 };
  const char *mapping;

  if (size == 0)
    return 0;
  options.format = sl_format_get (*data & 15);
  mapping = mappings[*data >> 4 & 3];
  if (mapping != NULL && sl_read_options_parse_columns (&options, mapping))
    options.time_base.unit = *data & 64 ? SL_UNIT_CYCLES : SL_UNIT_MS;
  options.decimal_mark = *data & 128 ? ',' : '\0';
  sl_fuzz_open (data + 1, size - 1, &options);
  return 0;
}
