#include <math.h>

#include "base/sl-sort.h"
#include "readers/snapdragon/sl-readings-private.h"

/* Which samples a merge takes. */

#define CHECK_INTERVAL 4096
#define MAX_AT_ONE_TIME 1000 /* keeps the search for a sample from growing quadratic */

static inline gboolean
passes (const SlReadings *self, const SlReadingsFilter *filter, gsize index)
{
  SlTimeSum time = sl_vector_at (&self->times, gint64, index) - filter->offset;

  return time >= filter->window.start && time <= filter->window.end &&
         (filter->wanted == NULL ||
          filter->wanted[sl_vector_at (&self->metric_ids, guint32, index)]);
}

guint64
sl_readings_count (const SlReadings *self, const SlReadingsFilter *filter, guint64 *by_metric)
{
  guint64 count = 0;

  if (by_metric != NULL)
    memset (by_metric, 0, self->metrics->len * sizeof *by_metric);
  for (gsize i = 0; i < self->times.len; i++)
    if (passes (self, filter, i))
      {
        count++;
        if (by_metric != NULL)
          by_metric[sl_vector_at (&self->metric_ids, guint32, i)]++;
      }
  return count;
}

GArray *
sl_readings_dup_samples (const SlReadings *self, guint metric)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (SlSample));
  const char *value = self->values.data;

  for (gsize i = 0; i < self->times.len; i++, value += strlen (value) + 1)
    if (sl_vector_at (&self->metric_ids, guint32, i) == metric)
      g_array_append_vals (
          samples,
          &(SlSample){ sl_vector_at (&self->times, gint64, i), sl_number_get_value (value), 0 }, 1);
  sl_sort_records (samples->data, samples->len, sizeof (SlSample), NULL);
  return samples;
}

static gboolean
holds_sample (const SlPresentMetric *present, gint64 nanoseconds, const char *json)
{
  gint64 time = (gint64) sl_axis_convert (nanoseconds, SL_AXIS_TIME, present->axis);
  SlCounter *counter = present->counter;
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);
  gsize end = sl_counter_count_until (counter, time);
  double value = sl_number_get_value (json);

  for (gsize i = end; i > 0 && end - i < MAX_AT_ONE_TIME && samples[i - 1].time == time; i--)
    if (samples[i - 1].value == value || (isnan (value) && isnan (samples[i - 1].value)))
      return TRUE;
  return FALSE;
}

char *
sl_metric_dup_key (const SlMetric *metric)
{
  return g_strconcat (metric->process, "\n", metric->name, NULL);
}

static SlProvenance *
describe_selection (const SlReadings *self, const SlReadingsFilter *filter)
{
  const SlProvenance *file = self->provenance;
  SlProvenance *selection = sl_provenance_new (file->path, file->fingerprint, &file->options);

  selection->is_merged = TRUE;
  selection->offset = filter->offset;
  selection->window = filter->window;
  for (guint id = 0; filter->wanted != NULL && id < self->metrics->len; id++)
    if (!filter->wanted[id])
      g_ptr_array_add (selection->left_out, sl_metric_dup_key (sl_readings_get_metric (self, id)));
  return selection;
}

SlReadings *
sl_readings_select (const SlReadings *self,
                    const SlReadingsFilter *filter,
                    const SlPresentMetric *present,
                    SlEmittedId first_pid,
                    SlJob *job,
                    GError **error)
{
  g_autoptr (SlReadings) chosen = sl_readings_new (self->name);
  const char *value = self->values.data;

  chosen->first_pid = first_pid;
  chosen->provenance = self->provenance != NULL ? describe_selection (self, filter) : NULL;
  sl_problems_add_all (chosen->problems, self->problems, 0, 0);
  for (guint id = 0; id < self->metrics->len; id++)
    {
      const SlMetric *metric = sl_readings_get_metric (self, id);
      SlMetric copy = { g_strdup (metric->process), g_strdup (metric->name), 0, present[id].has_pid,
                        present[id].pid };

      g_array_append_val (chosen->metrics, copy);
    }
  for (gsize i = 0; i < self->times.len; i++, value += strlen (value) + 1)
    {
      guint32 id = sl_vector_at (&self->metric_ids, guint32, i);
      gint64 time = (gint64) (sl_vector_at (&self->times, gint64, i) - filter->offset);

      if (i % CHECK_INTERVAL == 0 && !sl_job_check (job, error))
        return NULL;
      if (passes (self, filter, i) &&
          !(present[id].counter != NULL && holds_sample (&present[id], time, value)))
        sl_readings_add (chosen, time, id, value);
    }
  return g_steal_pointer (&chosen);
}
