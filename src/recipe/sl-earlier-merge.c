#include "recipe/sl-earlier-merge.h"

#include <math.h>

/* Fewer changes of value could agree by chance. */
#define MIN_TELLING_CHANGES 3
#define MAX_STEPS_PER_SAMPLE 64

static char *
make_key (const char *process, gsize length, const char *name)
{
  return g_strdup_printf ("%.*s\n%s", (int) length, process, name);
}

static void
index_counter (GHashTable *by_key, SlCounter *counter)
{
  const char *process = sl_process_get_name (sl_counter_get_process (counter));
  const char *name = sl_counter_get_name (counter);

  for (const char *mark = process; (mark = strstr (mark, SL_FILE_MARK)) != NULL; mark++)
    g_hash_table_insert (by_key, make_key (process, (gsize) (mark - process), name), counter);
  g_hash_table_insert (by_key, make_key (process, strlen (process), name), counter);
}

static gboolean
find_pid (SlTrace *trace, SlCounter *counter, guint group, gint64 *pid)
{
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);

  return count > 0 &&
         sl_parts_find (sl_trace_get_parts (trace), samples->source)->placement.group == group &&
         g_ascii_string_to_signed (sl_process_get_id (sl_counter_get_process (counter)), 10, 0,
                                   G_MAXINT64, pid, NULL);
}

SlPresentMetric *
sl_earlier_merge_find (SlTrace *trace, const SlReadings *readings, guint group)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *counters = sl_trace_get_counters (trace);
  SlPresentMetric *present = g_new0 (SlPresentMetric, sl_readings_get_n_metrics (readings));

  for (guint i = counters->len; i-- > 0;)
    if (g_str_equal (sl_counter_get_series (counters->pdata[i]), SL_EMITTED_SERIES))
      index_counter (by_key, counters->pdata[i]);
  for (guint i = 0; i < sl_readings_get_n_metrics (readings); i++)
    {
      const SlMetric *metric = sl_readings_get_metric (readings, i);
      g_autofree char *key = make_key (metric->process, strlen (metric->process), metric->name);

      present[i].axis = sl_trace_get_axis (trace);
      if ((present[i].counter = g_hash_table_lookup (by_key, key)) != NULL)
        present[i].has_pid = find_pid (trace, present[i].counter, group, &present[i].pid);
    }
  return present;
}

static gsize
count_changes (SlCounter *counter)
{
  gsize count = 0;
  const SlSample *samples = counter != NULL ? sl_counter_get_samples (counter, &count) : NULL;
  gsize n_changes = 0;

  for (gsize i = 1; i < count; i++)
    n_changes += islessgreater (samples[i].value, samples[i - 1].value);
  return n_changes;
}

static guint
find_most_telling (const SlPresentMetric *present, guint n_metrics, gsize *n_changes)
{
  guint best = 0;

  *n_changes = 0;
  for (guint i = 0; i < n_metrics; i++)
    if (count_changes (present[i].counter) > *n_changes)
      {
        best = i;
        *n_changes = count_changes (present[i].counter);
      }
  return best;
}

/* How many of @merged follow each other as @read do, at @offset. */
static gsize
count_alike (const SlSample *merged,
             SlAxis axis,
             const SlSample *read,
             gsize count,
             SlTimeSum offset)
{
  gsize i = 0;

  while (i < count &&
         read[i].time - offset == sl_axis_convert (merged[i].time, axis, SL_AXIS_TIME) &&
         !islessgreater (read[i].value, merged[i].value))
    i++;
  return i;
}

gboolean
sl_earlier_merge_find_other_offset (const SlPresentMetric *present,
                                    const SlReadings *readings,
                                    const SlReadingsFilter *filter,
                                    SlTimeSum *offset)
{
  gsize n_changes;
  guint metric = find_most_telling (present, sl_readings_get_n_metrics (readings), &n_changes);
  g_autoptr (GArray) read = NULL;
  const SlSample *merged;
  gboolean found = FALSE;
  gsize n_steps = 0;
  gsize count;

  if (n_changes < MIN_TELLING_CHANGES)
    return FALSE;
  merged = sl_counter_get_samples (present[metric].counter, &count);
  read = sl_readings_dup_samples (readings, metric);
  for (gsize i = 0; i + count <= read->len && n_steps / MAX_STEPS_PER_SAMPLE <= read->len; i++)
    {
      const SlSample *first = &g_array_index (read, SlSample, i);
      SlAxis axis = present[metric].axis;
      SlTimeSum tried = first->time - sl_axis_convert (merged->time, axis, SL_AXIS_TIME);
      gsize n_alike = count_alike (merged, axis, first, count, tried);

      n_steps += n_alike;
      if (n_alike < count)
        continue;
      if (tried == filter->offset)
        return FALSE;
      *offset = tried;
      found = TRUE;
    }
  return found;
}
