#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "readers/snapdragon/sl-readings-private.h"
#include "readers/tables/sl-cells.h"

#define CACHE_BITS 12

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

SlReadings *
sl_readings_new (const char *name)
{
  SlReadings *self = g_atomic_rc_box_new0 (SlReadings);

  self->name = g_strdup (name);
  self->problems = sl_problems_new ();
  self->first_pid = 1;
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

  g_free (self->name);
  g_clear_pointer (&self->provenance, sl_provenance_unref);
  sl_problems_free (self->problems);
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

void
sl_readings_add (SlReadings *self, gint64 time, guint32 metric, const char *value)
{
  *sl_vector_push (&self->times, gint64) = time;
  *sl_vector_push (&self->metric_ids, guint32) = metric;
  sl_vector_append (&self->values, 1, value, strlen (value) + 1);
  sl_range_include (&self->range, time, time);
  g_array_index (self->metrics, SlMetric, metric).count++;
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
                          sl_row_dup (row, self->columns[METRIC]), .count = 0 };

      g_array_append_val (metrics, metric);
    }
  return id;
}

static gboolean
read_row (Reader *self, const SlRow *row)
{
  SlNumber value;
  gint64 time;

  if (!sl_row_has (row, self->columns[METRIC]))
    sl_conversion_warn (self->conversion, row->line, row->raw,
                        _ ("skipped a row that names no metric"));
  else if (sl_cells_read_time (self->conversion, row, self->columns[TIME], &time) &&
           sl_cells_read_value (self->conversion, row, self->columns[VALUE], &value))
    {
      sl_readings_add (self->readings, time, find_metric (self, row), value.text);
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
  Reader reader = { sl_readings_new (conversion->name), conversion, .key = key };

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
  if ((source = sl_converted_document_new (input, own.format, &own, error)) == NULL)
    return NULL;
  sl_conversion_begin (&conversion, source, input, SL_UNIT_AUTO, job);
  self = sl_readings_read (&conversion);
  self->provenance = sl_provenance_new_for_file (file, options);
  sl_problems_add_all (self->problems, conversion.problems, 0, 0);
  sl_input_report (input, self->problems);
  return sl_conversion_end (&conversion, self->times.len, error) ? g_steal_pointer (&self) : NULL;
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
  return self->name;
}

const SlProblems *
sl_readings_get_problems (const SlReadings *self)
{
  return self->problems;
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
