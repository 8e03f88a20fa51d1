#include "model/sl-model-private.h"

static gsize
count_before (const SlVector *samples, SlTimeSum time)
{
  gsize low = 0;
  gsize high = samples->len;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (sl_vector_at (samples, SlStackSample, middle).time.start < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const SlStackSample *
sl_thread_find_stack_samples (SlThread *self, SlRange range, gsize *count)
{
  gsize first = count_before (&self->samples, range.start);

  *count = MAX (count_before (&self->samples, (SlTimeSum) range.end + 1), first) - first;
  return *count > 0 ? &sl_vector_at (&self->samples, SlStackSample, first) : NULL;
}

const SlStackSample *
sl_thread_find_reaching_stack_samples (SlThread *self, SlRange range, gsize *count)
{
  gsize first = count_before (&self->samples, range.start);
  const SlStackSample *before =
      first > 0 ? &sl_vector_at (&self->samples, SlStackSample, first - 1) : NULL;

  if (before != NULL && before->time.end > range.start && self->sampled_event == NULL)
    range.start = before->time.start;
  return sl_thread_find_stack_samples (self, range, count);
}

const char *
sl_thread_get_own_name (SlThread *self)
{
  return self->own_name != NULL ? self->own_name : self->lane.name;
}

const char *
sl_thread_get_sampled_event (SlThread *self)
{
  return self->sampled_event;
}
