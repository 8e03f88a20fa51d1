#pragma once

#include "model/sl-trace.h"

/* An item, or a sample of a counter. */
typedef struct
{
  gint64 source;
  guint32 index;
  guint32 counter_plus_one;
} SlEntry;

/* SlEntry: all that reaches into @range, from @first_source on. */
SlVector sl_list_in_file_order (SlTrace *trace, SlRange range, guint64 first_source);
