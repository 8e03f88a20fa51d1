#include "recipe/sl-preview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-strings.h"
#include "io/sl-archive.h"
#include "readers/tables/sl-mapped-table.h"

#define MAX_CHARACTERS 80

typedef struct
{
  guint64 source;
  SlItem item;
  SlCounter *counter; /* with @sample, in place of the item */
  const SlSample *sample;
} Candidate;

typedef struct
{
  Candidate sorted[SL_PREVIEW_N_ENTRIES + 1];
  guint count;
} Earliest;

static void
offer (Earliest *earliest, Candidate candidate)
{
  guint place = earliest->count;

  for (; place > 0 && earliest->sorted[place - 1].source > candidate.source; place--)
    earliest->sorted[place] = earliest->sorted[place - 1];
  earliest->sorted[place] = candidate;
  earliest->count = MIN (earliest->count + 1, SL_PREVIEW_N_ENTRIES);
}

static void
find_earliest (SlTrace *trace, Earliest *earliest)
{
  const GPtrArray *counters = sl_trace_get_counters (trace);
  const SlSpan *spans = sl_trace_get_spans (trace);

  for (SlItem item = 0; item < sl_trace_get_n_items (trace); item++)
    offer (earliest, (Candidate){ .source = spans[item].source, .item = item });
  for (guint i = 0; i < counters->len; i++)
    {
      gsize count;
      const SlSample *samples = sl_counter_get_samples (counters->pdata[i], &count);

      for (gsize k = 0; k < count; k++)
        offer (earliest,
               (Candidate){ samples[k].source, SL_NO_ITEM, counters->pdata[i], &samples[k] });
    }
}

static SlPreviewEntry
describe_item (SlTrace *trace, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (trace)[item];
  SlAxis axis = sl_trace_get_axis (trace);

  return (SlPreviewEntry){
    sl_shorten (sl_thread_get_name (sl_trace_get_thread_of (trace, item)), MAX_CHARACTERS),
    sl_shorten (sl_trace_get_string (trace, span->name), MAX_CHARACTERS),
    sl_time_format_exact (axis, span->start),
    sl_time_format_exact (axis, span->end - span->start),
  };
}

static SlPreviewEntry
describe_sample (SlTrace *trace, SlCounter *counter, const SlSample *sample)
{
  return (SlPreviewEntry){
    sl_shorten (sl_process_get_name (sl_counter_get_process (counter)), MAX_CHARACTERS),
    sl_shorten (sl_counter_get_title (counter), MAX_CHARACTERS),
    sl_time_format_exact (sl_trace_get_axis (trace), sample->time),
    isnan (sample->value) ? g_strdup ("—") : g_strdup_printf ("%'.15g", sample->value),
  };
}

static void
list_entries (SlPreview *self)
{
  Earliest earliest = { .count = 0 };

  find_earliest (self->trace, &earliest);
  for (guint i = 0; i < earliest.count; i++)
    {
      const Candidate *found = &earliest.sorted[i];
      SlPreviewEntry entry = found->counter != NULL
                                 ? describe_sample (self->trace, found->counter, found->sample)
                                 : describe_item (self->trace, found->item);

      g_array_append_val (self->entries, entry);
    }
}

/* As in "Start (ms)" or "start_ns". */
static SlUnit
find_unit_in_name (const SlRow *header, guint column)
{
  g_autofree char *name = sl_row_dup (header, column);
  g_auto (GStrv) words = g_strsplit_set (name, " _()[]/", -1);
  SlUnit unit;

  for (guint i = 0; words[i] != NULL; i++)
    if (i > 0 && sl_unit_parse (words[i], &unit))
      return unit;
  return SL_UNIT_AUTO;
}

static char *
name_column (const SlTableHead *head, guint column)
{
  g_autofree char *cell = sl_row_dup (sl_table_head_get (head, 0), column);
  g_autofree char *shown = sl_shorten (cell, MAX_CHARACTERS);

  if (*shown == '\0')
    return g_strdup_printf (_ ("Column %u"), column + 1);
  if (sl_mapped_table_get_header (head) != NULL)
    return g_steal_pointer (&shown);
  /* Translators: %s is the column's first cell. */
  return g_strdup_printf (_ ("Column %u (%s)"), column + 1, shown);
}

static void
study_columns (SlPreview *self, SlInput *input, const SlReadOptions *options)
{
  g_autoptr (SlTableHead) head = sl_format_find_table (self->format, input, options);
  const SlRow *header = head != NULL ? sl_mapped_table_get_header (head) : NULL;

  for (guint i = 0; head != NULL && i < sl_table_head_get (head, 0)->width; i++)
    g_ptr_array_add (self->column_names, name_column (head, i));
  if (header != NULL)
    self->format->propose_columns (header, self->proposal);
  if (self->unit == SL_UNIT_AUTO && header != NULL)
    self->unit = find_unit_in_name (header, self->proposal[SL_ROLE_START]);
  if (self->unit == SL_UNIT_AUTO)
    self->unit = SL_UNIT_US;
}

typedef struct
{
  SlPreview *preview;
  const SlReadOptions *options;
} Study;

/* Returns whether the user has nothing to map in @input. */
static gboolean
study_input (SlInput *input, gboolean *is_used, gpointer data, GError **error)
{
  const Study *study = data;
  const SlReadOptions *options = study->options;
  SlReadOptions open_minded = { .separator = options->separator,
                                .decimal_mark = options->decimal_mark };
  const SlFormat *detected = sl_format_choose (input, &open_minded, NULL);
  SlPreview *self = study->preview;
  gboolean is_member = is_used != NULL;

  if (is_member && (detected == NULL || detected->starts_table == NULL))
    return TRUE;
  self->detected = detected;
  self->format = options->format != NULL ? options->format : detected;
  if (self->format == NULL || self->format->propose_columns == NULL)
    return TRUE;
  study_columns (self, input, options);
  return FALSE;
}

/* An archive's options are those of its first table that needs any. */
static void
study_archive (Study *study, SlInput *input, SlJob *job)
{
  g_autoptr (SlProblems) ignored = sl_problems_new ();

  study->preview->detected = &sl_format_json;
  if (study->options->format == NULL)
    study->preview->format = &sl_format_json;
  sl_archive_walk (input, study->options->encoding, study_input, study, ignored, job, NULL);
}

static void
read_file (SlPreview *self, GFile *file, const char *name, SlReadOptions options, SlJob *job)
{
  g_autoptr (SlInput) input = sl_input_open (file, name, options.encoding, job, &self->error);
  Study study = { self, &options };

  if (input != NULL && sl_input_is_archive (input))
    {
      study_archive (&study, input, job);
      sl_input_free (input);
      input = sl_input_open (file, name, options.encoding, job, &self->error);
    }
  else if (input != NULL)
    study_input (input, NULL, &study, NULL);
  if (input == NULL)
    return;
  if (self->format != NULL && self->format->propose_columns != NULL)
    options.format = self->format;
  options.time_base.unit = self->unit;
  options.max_rows = SL_PREVIEW_MAX_ROWS;
  self->trace = sl_load_input (input, &options, SL_LOAD_DEFAULT, job, &self->error);
}

static void
entry_clear (gpointer data)
{
  SlPreviewEntry *entry = data;

  g_free (entry->lane);
  g_free (entry->name);
  g_free (entry->start);
  g_free (entry->amount);
}

SlPreview *
sl_preview_new (GFile *file, const char *name, const SlReadOptions *options, SlJob *job)
{
  SlPreview *self = g_new0 (SlPreview, 1);

  self->format = options->format;
  self->unit = options->time_base.unit;
  self->column_names = g_ptr_array_new_with_free_func (g_free);
  self->entries = g_array_new (FALSE, FALSE, sizeof (SlPreviewEntry));
  g_array_set_clear_func (self->entries, entry_clear);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    self->proposal[role] = SL_NO_COLUMN;
  read_file (self, file, name, *options, job);
  if (self->trace == NULL)
    return self;
  self->is_partial =
      ((const SlPart *) sl_trace_get_parts (self->trace)->pdata[0])->document->is_partial;
  list_entries (self);
  return self;
}

void
sl_preview_free (SlPreview *self)
{
  g_ptr_array_unref (self->column_names);
  g_array_unref (self->entries);
  g_clear_error (&self->error);
  g_clear_object (&self->trace);
  g_free (self);
}
