#include "readers/snapdragon/sl-readings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-error.h"
#include "base/sl-interner.h"
#include "base/sl-sort.h"
#include "base/sl-vector.h"
#include "readers/tables/sl-cells.h"

#define SORT_INDEX (-7) /* above the trace's own processes */
#define CHECK_INTERVAL 4096
#define CACHE_BITS 12
#define MAX_AT_ONE_TIME 1000 /* keeps the search for a sample from growing quadratic */

typedef enum
{
  PROCESS,
  METRIC,
  CATEGORY,
  TIME,
  VALUE,
  N_COLUMNS,
} Column;

static const char *const column_names[N_COLUMNS] = { "Process", "Metric", "Category",
                                                     "TimestampRaw", "Value" };

struct _SlReadings
{
  SlDocument *source; /* for its name and problems */
  SlRange range;
  GArray *metrics;
  SlVector times;      /* gint64 */
  SlVector metric_ids; /* guint32 */
  SlVector values;     /* JSON text, each ended by a NUL */
};

typedef struct
{
  SlReadings *readings;
  SlConversion *conversion;
  guint columns[N_COLUMNS];
  SlInternCache keys; /* process, metric and category, each ended by a NUL */
  GString *key;
} Reader;

static void
metric_clear (gpointer data)
{
  g_free (((SlMetric *) data)->process);
  g_free (((SlMetric *) data)->name);
}

static SlReadings *
readings_new (SlDocument *source)
{
  SlReadings *self = g_atomic_rc_box_new0 (SlReadings);

  self->source = sl_document_ref (source);
  self->range = SL_RANGE_EMPTY;
  self->metrics = g_array_new (FALSE, FALSE, sizeof (SlMetric));
  g_array_set_clear_func (self->metrics, metric_clear);
  return self;
}

SlReadings *
sl_readings_ref (SlReadings *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
readings_clear (gpointer data)
{
  SlReadings *self = data;

  sl_document_unref (self->source);
  g_array_unref (self->metrics);
  sl_vector_clear (&self->times);
  sl_vector_clear (&self->metric_ids);
  sl_vector_clear (&self->values);
}

void
sl_readings_unref (SlReadings *self)
{
  g_atomic_rc_box_release_full (self, readings_clear);
}

static void
find_columns (Reader *self, const SlRow *header)
{
  for (Column column = 0; column < N_COLUMNS; column++)
    if ((self->columns[column] = sl_row_find (header, column_names[column])) == SL_NO_COLUMN &&
        column != CATEGORY)
      sl_conversion_fail (self->conversion, SL_ERROR_INVALID, header->line,
                          _ ("Snapdragon counters need the column “%s”, which is missing"),
                          column_names[column]);
}

static guint32
find_metric (Reader *self, const SlRow *row)
{
  GArray *metrics = self->readings->metrics;
  GString *key = g_string_truncate (self->key, 0);
  guint32 id;

  for (Column column = PROCESS; column <= CATEGORY; column++)
    {
      SlSlice text = sl_row_get (row, self->columns[column]);

      g_string_append_c (g_string_append_len (key, text.data, (gssize) text.length), '\0');
    }
  id = sl_intern (&self->keys, key->str, key->len);
  if (id == metrics->len)
    {
      SlMetric metric = { sl_row_dup (row, self->columns[PROCESS]),
                          sl_row_dup (row, self->columns[METRIC]), 0 };

      g_array_append_val (metrics, metric);
    }
  g_array_index (metrics, SlMetric, id).count++;
  return id;
}

static gboolean
read_row (Reader *self, const SlRow *row)
{
  SlReadings *readings = self->readings;
  SlNumber value;
  gint64 time;

  if (!sl_row_has (row, self->columns[METRIC]))
    sl_conversion_warn (self->conversion, row->line, row->raw,
                        _ ("skipped a row that names no metric"));
  else if (sl_cells_read_time (self->conversion, row, self->columns[TIME], &time) &&
           sl_cells_read_value (self->conversion, row, self->columns[VALUE], &value))
    {
      *sl_vector_push (&readings->times, gint64) = time;
      *sl_vector_push (&readings->metric_ids, guint32) = find_metric (self, row);
      sl_vector_append (&readings->values, 1, value.text, value.length + 1);
      sl_range_include (&readings->range, time, time);
      return TRUE;
    }
  return FALSE;
}

static guint64
get_memory (const Reader *self)
{
  const SlReadings *readings = self->readings;

  return readings->times.len * (sizeof (gint64) + sizeof (guint32)) + readings->values.len +
         2 * sl_interner_get_memory (self->keys.interner);
}

static void
read_rows (Reader *self, const SlRow *header)
{
  SlConversion *conversion = self->conversion;
  const SlRow *row;

  find_columns (self, header);
  while ((row = sl_conversion_next_row (conversion)) != NULL)
    if (sl_cells_check_width (conversion, row, header) && read_row (self, row))
      sl_conversion_hold (conversion, get_memory (self));
}

static void
prefix_category (SlMetric *metric, const char *category)
{
  g_autofree char *name = metric->name;

  metric->name = g_strconcat (category, *category != '\0' ? ": " : "", name, NULL);
}

static void
tell_namesakes_apart (SlReadings *self, const SlInterner *keys)
{
  g_autoptr (SlInterner) names = sl_interner_new ();
  g_autofree const SlInterned **name_of = g_new (const SlInterned *, self->metrics->len);
  g_autofree guint *uses = g_new0 (guint, self->metrics->len);

  for (guint i = 0; i < self->metrics->len; i++)
    {
      const SlMetric *metric = sl_readings_get_metric (self, i);

      name_of[i] = sl_interner_add (names, sl_interner_get_string (keys, i),
                                    strlen (metric->process) + strlen (metric->name) + 2);
      uses[name_of[i]->id]++;
    }
  for (guint i = 0; i < self->metrics->len; i++)
    if (uses[name_of[i]->id] > 1)
      prefix_category (&g_array_index (self->metrics, SlMetric, i),
                       sl_interner_get_string (keys, i) + name_of[i]->length);
}

SlReadings *
sl_readings_read (SlConversion *conversion)
{
  g_autofree SlRow *header = sl_conversion_take_header (conversion);
  g_autoptr (SlInterner) keys = sl_interner_new ();
  g_autoptr (GString) key = g_string_new (NULL);
  Reader reader = { readings_new (conversion->document), conversion, .key = key };

  sl_intern_cache_init (&reader.keys, keys, CACHE_BITS);
  if (header != NULL)
    read_rows (&reader, header);
  sl_intern_cache_clear (&reader.keys);
  tell_namesakes_apart (reader.readings, keys);
  return reader.readings;
}

SlReadings *
sl_readings_open (GFile *file,
                  const char *name,
                  const SlReadOptions *options,
                  SlJob *job,
                  GError **error)
{
  SlReadOptions own = { .format = &sl_format_snapdragon,
                        .separator = options->separator,
                        .decimal_mark = options->decimal_mark };
  g_autoptr (SlInput) input = sl_input_open (file, name, options->encoding, job, error);
  g_autoptr (SlReadings) self = NULL;
  g_autoptr (SlDocument) source = NULL;
  SlConversion conversion;

  if (input == NULL || sl_format_choose (input, &own, error) == NULL)
    return NULL;
  if (sl_input_is_archive (input))
    {
      g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                   _ ("%s: this is an archive. Unpack the CSV with the counters, and name that"),
                   name);
      return NULL;
    }
  sl_conversion_begin (&conversion, input, own.format, &own, job);
  self = sl_readings_read (&conversion);
  source = sl_conversion_end (&conversion, self->times.len, error);
  return source != NULL ? g_steal_pointer (&self) : NULL;
}

gboolean
sl_readings_detect (GFile *file, SlJob *job)
{
  g_autoptr (SlInput) input = sl_input_open (file, "", NULL, job, NULL);

  return input != NULL &&
         sl_format_choose (input, &(SlReadOptions){ 0 }, NULL) == &sl_format_snapdragon;
}

const char *
sl_readings_get_name (const SlReadings *self)
{
  return self->source->name;
}

const SlProblems *
sl_readings_get_problems (const SlReadings *self)
{
  return self->source->problems;
}

guint64
sl_readings_get_count (const SlReadings *self)
{
  return self->times.len;
}

SlRange
sl_readings_get_range (const SlReadings *self)
{
  return self->range;
}

guint
sl_readings_get_n_metrics (const SlReadings *self)
{
  return self->metrics->len;
}

const SlMetric *
sl_readings_get_metric (const SlReadings *self, guint index)
{
  return &g_array_index (self->metrics, SlMetric, index);
}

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

static double
parse_value (const char *json)
{
  return g_str_equal (json, "null") ? NAN : g_ascii_strtod (json, NULL);
}

GArray *
sl_readings_dup_samples (const SlReadings *self, guint metric)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (SlSample));
  const char *value = self->values.data;

  for (gsize i = 0; i < self->times.len; i++, value += strlen (value) + 1)
    if (sl_vector_at (&self->metric_ids, guint32, i) == metric)
      g_array_append_vals (
          samples, &(SlSample){ sl_vector_at (&self->times, gint64, i), parse_value (value), 0 },
          1);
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
  double value = parse_value (json);

  for (gsize i = end; i > 0 && end - i < MAX_AT_ONE_TIME && samples[i - 1].time == time; i--)
    if (samples[i - 1].value == value || (isnan (value) && isnan (samples[i - 1].value)))
      return TRUE;
  return FALSE;
}

typedef struct
{
  SlEmitter *emitter;
  SlEmittedId next_pid;
  GHashTable *processes; /* from a name to its SlEmittedId */
  SlEmittedId **pid_of;  /* the same for each metric; NULL until its first sample */
} Pids;

static SlEmittedId *
add_pid (Pids *self, const SlMetric *metric, SlEmittedId pid)
{
  SlEmittedId *kept = g_memdup2 (&pid, sizeof pid);

  g_hash_table_insert (self->processes, metric->process, kept);
  return kept;
}

static SlEmittedId
get_pid (Pids *self, const SlMetric *metric, guint32 id)
{
  SlEmittedId **pid = &self->pid_of[id];

  if (*pid == NULL)
    *pid = g_hash_table_lookup (self->processes, metric->process);
  if (*pid == NULL)
    {
      *pid = add_pid (self, metric, self->next_pid++);
      sl_emitter_name_process (self->emitter, **pid,
                               (SlSlice){ metric->process, strlen (metric->process) });
      sl_emitter_sort_process (self->emitter, **pid, SORT_INDEX);
    }
  return **pid;
}

gboolean
sl_readings_emit (const SlReadings *self,
                  const SlReadingsFilter *filter,
                  const SlPresentMetric *present,
                  SlEmittedId first_pid,
                  SlEmitter *emitter,
                  SlJob *job,
                  GError **error)
{
  g_autoptr (GHashTable) processes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree SlEmittedId **pid_of = g_new0 (SlEmittedId *, self->metrics->len);
  Pids pids = { emitter, first_pid, processes, pid_of };
  SlSlice value = { self->values.data, 0 };

  for (guint id = 0; present != NULL && id < self->metrics->len; id++)
    if (present[id].has_pid)
      add_pid (&pids, sl_readings_get_metric (self, id), present[id].pid);
  for (gsize i = 0; i < self->times.len; i++, value.data += value.length + 1)
    {
      guint32 id = sl_vector_at (&self->metric_ids, guint32, i);
      const SlMetric *metric = sl_readings_get_metric (self, id);
      gint64 time = (gint64) (sl_vector_at (&self->times, gint64, i) - filter->offset);
      gboolean is_known = present != NULL && present[id].counter != NULL;

      if (i % CHECK_INTERVAL == 0 &&
          (!sl_job_check (job, error) || !sl_emitter_check (emitter, error)))
        return FALSE;
      value.length = strlen (value.data);
      if (passes (self, filter, i) && !(is_known && holds_sample (&present[id], time, value.data)))
        sl_emitter_add_sample (emitter, get_pid (&pids, metric, id),
                               (SlSlice){ metric->name, strlen (metric->name) }, (SlSlice){ "", 0 },
                               time, value);
    }
  return TRUE;
}
