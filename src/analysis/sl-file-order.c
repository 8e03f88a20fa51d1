#include "analysis/sl-file-order.h"

#include "base/sl-sort.h"

SlVector
sl_list_in_file_order (SlTrace *trace, SlRange range, guint64 first_source)
{
  const GPtrArray *counters = sl_trace_get_counters (trace);
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlVector entries = { 0 };

  for (SlItem item = 0; item < sl_trace_get_first_state (trace); item++)
    if (spans[item].source >= first_source && sl_span_reaches (&spans[item], range))
      *sl_vector_push (&entries, SlEntry) = (SlEntry){ (gint64) spans[item].source, item, 0 };
  for (guint i = 0; i < counters->len; i++)
    {
      gsize count;
      const SlSample *samples = sl_counter_get_samples (counters->pdata[i], &count);

      for (guint32 k = 0; k < count; k++)
        if (samples[k].source >= first_source && sl_range_contains (range, samples[k].time))
          *sl_vector_push (&entries, SlEntry) = (SlEntry){ (gint64) samples[k].source, k, i + 1 };
    }
  sl_sort_records (entries.data, entries.len, sizeof (SlEntry), NULL);
  return entries;
}
