#include <math.h>

#include "base/sl-strings.h"
#include "model/sl-moments.h"
#include "recipe/sl-preview.h"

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

static char *
format_amount (SlTrace *trace, const SlSpan *span, gboolean as_end)
{
  g_autofree char *length =
      sl_time_format_exact (sl_trace_get_axis (trace), span->end - span->start);
  g_autofree char *end = as_end ? sl_trace_format_time (trace, span->end) : NULL;

  if (as_end && span->end == span->start)
    return g_steal_pointer (&end);
  return as_end ? g_strdup_printf ("%s\n(%s)", end, length) : g_steal_pointer (&length);
}

static SlPreviewEntry
describe_item (SlTrace *trace, SlItem item, gboolean has_end)
{
  const SlSpan *span = &sl_trace_get_spans (trace)[item];

  return (SlPreviewEntry){
    sl_shorten (sl_thread_get_name (sl_trace_get_thread_of (trace, item)), MAX_CHARACTERS),
    sl_shorten (sl_trace_get_string (trace, span->name), MAX_CHARACTERS),
    sl_trace_format_time (trace, span->start),
    format_amount (trace, span, has_end),
    .role = has_end ? SL_ROLE_END : SL_ROLE_DURATION,
  };
}

static SlPreviewEntry
describe_sample (SlTrace *trace, SlCounter *counter, const SlSample *sample)
{
  return (SlPreviewEntry){
    sl_shorten (sl_process_get_name (sl_counter_get_process (counter)), MAX_CHARACTERS),
    sl_shorten (sl_counter_get_title (counter), MAX_CHARACTERS),
    sl_trace_format_time (trace, sample->time),
    isnan (sample->value) ? g_strdup ("—") : g_strdup_printf ("%'.15g", sample->value),
    .role = SL_ROLE_VALUE,
  };
}

static const SlRow *
find_row (SlTrace *trace, const SlTableHead *head, guint64 source)
{
  const SlPart *part = sl_trace_get_parts (trace)->pdata[0];

  for (guint i = 0; i < head->rows->len; i++)
    if (part->source + sl_table_head_get (head, i)->offset == source)
      return sl_table_head_get (head, i);
  return NULL;
}

static char *
dup_written (const SlRow *row, guint column, guint clock_column)
{
  g_autofree char *cell = sl_row_dup (row, column);
  g_autofree char *clock = sl_row_dup (row, clock_column);
  g_autofree char *both = g_strchomp (g_strconcat (cell, " ", clock, NULL));

  return sl_shorten (both, MAX_CHARACTERS);
}

static SlPreviewEntry
describe (SlTrace *trace, const Candidate *found, const SlMapping *mapping)
{
  const SlRow *row = mapping != NULL ? find_row (trace, mapping->head, found->source) : NULL;
  gboolean has_end = row != NULL && sl_row_has (row, mapping->times.end.column);
  SlPreviewEntry entry = found->counter != NULL
                             ? describe_sample (trace, found->counter, found->sample)
                             : describe_item (trace, found->item, has_end);

  if (row == NULL)
    return entry;
  entry.written_start =
      dup_written (row, mapping->times.start.column, mapping->times.start.clock_column);
  entry.written_amount =
      has_end ? dup_written (row, mapping->times.end.column, mapping->times.end.clock_column)
              : dup_written (row, mapping->columns[entry.role], SL_NO_COLUMN);
  return entry;
}

static void
entry_clear (gpointer data)
{
  SlPreviewEntry *entry = data;

  g_free (entry->lane);
  g_free (entry->name);
  g_free (entry->start);
  g_free (entry->amount);
  g_free (entry->written_start);
  g_free (entry->written_amount);
}

GArray *
sl_preview_list_entries (SlTrace *trace, const SlMapping *mapping)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (SlPreviewEntry));
  Earliest earliest = { .count = 0 };

  g_array_set_clear_func (entries, entry_clear);
  find_earliest (trace, &earliest);
  for (guint i = 0; i < earliest.count; i++)
    {
      SlPreviewEntry entry = describe (trace, &earliest.sorted[i], mapping);

      g_array_append_val (entries, entry);
    }
  return entries;
}
