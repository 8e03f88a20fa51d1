#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "readers/snapdragon/sl-readings-private.h"

/* Readings as the events of a trace. */

#define SORT_INDEX (-7) /* above the trace's own processes */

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

/* Processes are numbered in the order of their first samples. */
static SlEmittedId
get_pid (Pids *self, const SlMetric *metric, guint32 id)
{
  SlEmittedId **pid = &self->pid_of[id];

  if (*pid == NULL)
    *pid = g_hash_table_lookup (self->processes, metric->process);
  if (*pid == NULL)
    {
      *pid = add_pid (self, metric, self->next_pid++);
      sl_emitter_name_process (self->emitter, **pid, sl_slice_of (metric->process));
      sl_emitter_sort_process (self->emitter, **pid, SORT_INDEX);
    }
  return **pid;
}

static gboolean
shift_time (const SlReadings *self, gsize index, int shift, gint64 *shifted, GError **error)
{
  SlTimeSum time = sl_vector_at (&self->times, gint64, index);
  SlTimeSum power = 1;

  for (int i = 0; i < ABS (shift); i++)
    power *= 10;
  time = shift < 0 ? sl_divide_rounded (time, power) : time * power;
  *shifted = (gint64) time;
  if (time >= -G_MAXINT64 && time < SL_OPEN_END)
    return TRUE;
  g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
               _ ("%s: with this clock rate or offset, its times do not fit 64 bits"), self->name);
  return FALSE;
}

gboolean
sl_readings_emit (const SlReadings *self, int shift, SlEmitter *emitter, GError **error)
{
  g_autoptr (GHashTable) processes = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree SlEmittedId **pid_of = g_new0 (SlEmittedId *, self->metrics->len);
  Pids pids = { emitter, self->first_pid, processes, pid_of };
  SlEmittedSample sample = { 0 };

  for (guint id = 0; id < self->metrics->len; id++)
    {
      const SlMetric *metric = sl_readings_get_metric (self, id);

      if (metric->has_pid)
        add_pid (&pids, metric, metric->pid);
    }
  for (gsize i = 0; i < self->times.len; i++)
    {
      guint32 id = sl_vector_at (&self->metric_ids, guint32, i);
      const SlMetric *metric = sl_readings_get_metric (self, id);
      const char *value = &sl_vector_at (&self->values, char, sample.offset);

      if (!sl_emitter_check (emitter, error) || !shift_time (self, i, shift, &sample.time, error))
        return FALSE;
      sample.pid = get_pid (&pids, metric, id);
      sample.name = sl_slice_of (metric->name);
      sample.value = sl_number_get_value (value);
      sl_emitter_add_sample (emitter, &sample);
      sample.offset += strlen (value) + 1;
    }
  return TRUE;
}

void
sl_readings_visit_arguments (SlLookup *lookup)
{
  const SlReadings *self = lookup->part->layout.data;

  sl_lookup_give (lookup, sl_slice_of (SL_EMITTED_SERIES), SL_ARGUMENT_LITERAL,
                  sl_slice_of (&sl_vector_at (&self->values, char, lookup->offset)));
}

/* Merged times are microseconds, as those of the trace were, until the user says otherwise. */
static gboolean
read_document (const SlReading *reading, GError **error)
{
  SlPart *part = reading->part;
  SlReadings *self = part->document->setup.data;
  SlUnit unit = part->placement.time_base.unit;
  int shift = (int) sl_unit_get_scale (unit) - (int) sl_unit_get_scale (SL_UNIT_US);
  g_autoptr (SlEmitter) emitter = sl_emitter_new (reading);

  part->layout = (SlReaderData){ sl_readings_ref (self), (GDestroyNotify) sl_readings_unref };
  return sl_readings_emit (self, shift, emitter, error) &&
         sl_emitter_finish (emitter, unit, NULL, error);
}

SlDocument *
sl_readings_make_document (SlReadings *self)
{
  static const SlReader reader = { read_document, .visit_arguments = sl_readings_visit_arguments };
  SlDocument *document = sl_document_new (self->name, &reader);

  document->setup = (SlReaderData){ sl_readings_ref (self), (GDestroyNotify) sl_readings_unref };
  document->text = sl_text_new ();
  sl_document_set_provenance (document, self->provenance);
  sl_problems_add_all (document->problems, self->problems, 0, 0);
  return document;
}
