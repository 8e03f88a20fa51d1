#include "model/sl-selection.h"

SlLane *
sl_selection_get_lane (SlTrace *trace, SlSelection selection)
{
  return selection.counter != NULL ? SL_LANE (selection.counter)
                                   : SL_LANE (sl_trace_get_thread_of (trace, selection.item));
}

SlRange
sl_selection_get_time (SlTrace *trace, SlSelection selection)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlRange whole = sl_trace_get_range (trace);
  const SlSample *sample;
  gsize count;

  if (selection.counter == NULL)
    return selection.item != SL_NO_ITEM
               ? (SlRange){ spans[selection.item].start, spans[selection.item].end }
               : SL_RANGE_EMPTY;
  sample = &sl_counter_get_samples (selection.counter, &count)[selection.sample];
  return sl_range_clip (
      (SlRange){ sample->time, selection.sample + 1 < count ? sample[1].time : whole.end }, whole);
}
