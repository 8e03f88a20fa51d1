#include <math.h>

#include "model/builder/sl-builder-private.h"

/* Finds where the intervals that nothing ends stop: with their own document. */

static void
note_time (const SlTrace *trace, gint64 *ends, guint64 source, gint64 time)
{
  gint64 *end = &ends[sl_parts_find_index (trace->parts, source)];

  *end = MAX (*end, time);
}

static void
note_spans (const SlTrace *trace, gint64 *ends, const SlVector *spans)
{
  for (gsize i = 0; i < spans->len; i++)
    {
      const SlRawSpan *span = &sl_vector_at (spans, SlRawSpan, i);

      note_time (trace, ends, span->source, span->end != SL_OPEN_END ? span->end : span->start);
    }
}

static void
note_samples (const SlTrace *trace, gint64 *ends, const SlCounter *counter)
{
  for (gsize i = 0; i < counter->samples.len; i++)
    {
      const SlSample *sample = &sl_vector_at (&counter->samples, SlSample, i);

      if (!isnan (sample->value))
        note_time (trace, ends, sample->source, sample->time);
    }
}

/* For each part, where its trace would end if it were opened alone. */
static gint64 *
measure_parts (SlBuilder *self)
{
  const SlTrace *trace = self->trace;
  gint64 *ends = g_new (gint64, trace->parts->len);

  for (guint i = 0; i < trace->parts->len; i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      ends[i] = part->has_end ? sl_part_place_end (part, trace->axis) : G_MININT64;
    }
  if (trace->parts->len == 1)
    {
      ends[0] = MAX (ends[0], trace->range.end);
      return ends;
    }
  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      note_spans (trace, ends, &sl_builder_get_lane (self, i)->spans);
      note_spans (trace, ends, &sl_builder_get_lane (self, i)->instants);
    }
  for (guint i = 0; i < trace->counters->len; i++)
    note_samples (trace, ends, trace->counters->pdata[i]);
  return ends;
}

/* What a saved file's settings say holds for its kernel text too. */
static const SlPart *
find_keeper_of_ends (const GPtrArray *parts, guint index)
{
  const SlPart *before = index > 0 ? parts->pdata[index - 1] : NULL;

  return before != NULL && before->document->gave_kernel_text ? before : parts->pdata[index];
}

/* A saved file that joins several documents remembers the end for each process. */
static gint64
find_end (const SlProcess *process, const SlRawSpan *span, const gint64 *part_ends)
{
  const SlTrace *trace = process->lane.trace;
  guint index = sl_parts_find_index (trace->parts, span->source);
  const SlPart *part = find_keeper_of_ends (trace->parts, index);
  const gint64 *stored =
      part->process_ends != NULL ? g_hash_table_lookup (part->process_ends, process->id) : NULL;

  if (stored != NULL)
    return MAX ((gint64) sl_part_place (part, *stored, trace->axis), span->start);
  return part->has_end ? MAX (sl_part_place_end (part, trace->axis), part_ends[index])
                       : part_ends[index];
}

void
sl_builder_settle_open_ends (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  g_autofree gint64 *part_ends = trace->counts.unfinished > 0 ? measure_parts (self) : NULL;

  for (guint i = 0; part_ends != NULL && i < trace->threads->len; i++)
    {
      const SlThread *thread = trace->threads->pdata[i];
      const SlRawLane *raw = sl_builder_get_lane (self, thread->raw_lane);
      SlProcess *process = thread->process;

      for (gsize k = 0; raw->n_unfinished > 0 && k < raw->spans.len; k++)
        if (sl_vector_at (&raw->spans, SlRawSpan, k).end == SL_OPEN_END)
          process->open_end =
              MAX (process->open_end,
                   find_end (process, &sl_vector_at (&raw->spans, SlRawSpan, k), part_ends));
      trace->range.end = MAX (trace->range.end, process->open_end);
    }
}
