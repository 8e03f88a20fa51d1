#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "model/builder/sl-builder-private.h"

/* Estimates of the peak cost, with the later stages and the chart's index. */
#define BYTES_PER_RECORD 56
#define BYTES_PER_ASYNC_MARK 128
#define BYTES_PER_LANE 900
#define SPANS_PER_SWITCH 4
#define MAX_RECORDS (G_MAXUINT32 - 1)

SlBuilder *
sl_builder_new (const SlProducer *const *producers, gboolean skips_states)
{
  SlBuilder *self = g_new0 (SlBuilder, 1);

  self->trace = g_object_new (SL_TYPE_TRACE, NULL);
  self->cpus = sl_interner_new_unshared ();
  self->cpu_groups = g_ptr_array_new ();
  self->producers = producers;
  self->skips_states = skips_states;
  self->memory_limit = sl_memory_get_limit ();
  return self;
}

static void
raw_lane_clear (SlRawLane *lane)
{
  sl_vector_clear (&lane->spans);
  sl_vector_clear (&lane->instants);
  sl_vector_clear (&lane->marks);
  sl_vector_clear (&lane->points);
  sl_vector_clear (&lane->links);
  sl_vector_clear (&lane->closers);
  sl_vector_clear (&lane->band_ends);
  sl_vector_clear (&lane->stack_samples);
}

void
sl_builder_free (SlBuilder *self)
{
  for (gsize i = 0; i < self->lanes.len; i++)
    raw_lane_clear (&sl_vector_at (&self->lanes, SlRawLane, i));
  for (gsize i = 0; i < self->series.len; i++)
    sl_vector_clear (&sl_vector_at (&self->series, SlVector, i));
  sl_vector_clear (&self->lanes);
  sl_vector_clear (&self->series);
  sl_vector_clear (&self->asyncs);
  sl_vector_clear (&self->metas);
  sl_vector_clear (&self->async_origins);
  sl_vector_clear (&self->scheduling);
  sl_vector_clear (&self->tasks);
  sl_vector_clear (&self->stack_samples);
  g_clear_pointer (&self->frames, sl_interner_free);
  sl_interner_free (self->cpus);
  g_ptr_array_unref (self->cpu_groups);
  g_object_unref (self->trace);
  g_free (self);
}

const SlTables *
sl_builder_get_tables (SlBuilder *self)
{
  return &self->trace->tables;
}

const GPtrArray *
sl_builder_get_parts (SlBuilder *self)
{
  return self->trace->parts;
}

static SlPart *
get_current_part (SlBuilder *self)
{
  const GPtrArray *parts = self->trace->parts;

  return parts->len > 0 ? parts->pdata[parts->len - 1] : NULL;
}

static guint64
get_text_memory (const SlPart *part)
{
  return part->document->text != NULL ? sl_text_get_memory (part->document->text) : 0;
}

SlPart *
sl_builder_begin_part (SlBuilder *self, SlDocument *document, const SlPlacement *placement)
{
  const SlPart *previous = get_current_part (self);
  SlPart *part = sl_part_new (document, placement);

  if (previous != NULL)
    {
      part->source = previous->source + previous->length;
      self->extra_memory += get_text_memory (previous);
    }
  g_ptr_array_add (self->trace->parts, part);
  self->keeps_text |= document->text != NULL;
  self->line = self->column = 0;
  return part;
}

void
sl_builder_add_problem (SlBuilder *self, const char *message)
{
  sl_problems_add (self->trace->problems, get_current_part (self)->document->name, message, NULL,
                   1);
}

guint64
sl_builder_get_line (SlBuilder *self)
{
  return self->line + 1;
}

static void
add_spans (SlBuilder *self, const SlVector *spans)
{
  for (gsize i = 0; i < spans->len; i++)
    {
      const SlRawSpan *span = &sl_vector_at (spans, SlRawSpan, i);
      SlRawLane *lane = sl_builder_get_lane (self, span->lane);

      *sl_vector_push (span->flags & SL_SPAN_INSTANT ? &lane->instants : &lane->spans, SlRawSpan) =
          *span;
      sl_range_include (&lane->extent, span->start, span->end);
    }
}

void
sl_builder_take_intervals (SlBuilder *self, guint32 number, SlVector *spans, SlRange extent)
{
  SlRawLane *lane = sl_builder_get_lane (self, number);
  SlVector earlier = lane->spans;

  self->n_records += spans->len;
  sl_range_include (&lane->extent, extent.start, extent.end);
  if (earlier.len == 0)
    {
      lane->spans = *spans;
      *spans = earlier;
    }
  sl_vector_append (&lane->spans, sizeof (SlRawSpan), spans->data, spans->len);
  sl_vector_clear (spans);
}

static void
add_closers (SlBuilder *self, const SlVector *closers)
{
  for (gsize i = 0; i < closers->len; i++)
    {
      const SlLaneCloser *from = &sl_vector_at (closers, SlLaneCloser, i);

      *sl_vector_push (&sl_builder_get_lane (self, from->lane)->closers, SlCloser) = from->closer;
    }
}

static guint32
document_line (const SlBuilder *self, guint32 batch_line)
{
  return (guint32) MIN (self->line + batch_line, G_MAXUINT32);
}

static void
add_marks (SlBuilder *self, const SlBatch *batch, const SlPart *part)
{
  for (gsize i = 0; i < batch->marks.len; i++)
    {
      const SlLaneMark *from = &sl_vector_at (&batch->marks, SlLaneMark, i);
      SlMark *mark = sl_vector_push (&sl_builder_get_lane (self, from->lane)->marks, SlMark);

      *mark = from->mark;
      mark->line = document_line (self, mark->line);
    }
  for (gsize i = 0; i < batch->asyncs.len; i++)
    {
      SlAsyncMark *async = sl_vector_push (&self->asyncs, SlAsyncMark);

      *async = sl_vector_at (&batch->asyncs, SlAsyncMark, i);
      async->mark.line = document_line (self, async->mark.line);
      async->ordinal += (guint32) part->n_events;
    }
  self->extra_memory += batch->asyncs.len * BYTES_PER_ASYNC_MARK;
}

static void
add_points_and_samples (SlBuilder *self, const SlBatch *batch)
{
  for (gsize i = 0; i < batch->points.len; i++)
    {
      const SlFlowPoint *from = &sl_vector_at (&batch->points, SlFlowPoint, i);
      SlRawLane *lane = sl_builder_get_lane (self, from->place);
      SlFlowPoint *point = sl_vector_push (
          from->kind >= SL_POINT_LINK_IN ? &lane->links : &lane->points, SlFlowPoint);

      *point = *from;
      point->place = SL_NO_ITEM;
    }
  for (gsize i = 0; i < batch->samples.len; i++)
    {
      const SlSeriesSample *from = &sl_vector_at (&batch->samples, SlSeriesSample, i);

      while (self->series.len <= from->series)
        *sl_vector_push (&self->series, SlVector) = (SlVector){ 0 };
      *sl_vector_push (&sl_vector_at (&self->series, SlVector, from->series), SlSample) =
          from->sample;
    }
}

/* A document's tasks come with its last batch, so those that are there are of earlier ones. */
static void
add_scheduling (SlBuilder *self, const SlBatch *batch, const SlPart *part)
{
  guint32 first_task = (guint32) self->tasks.len;

  for (gsize i = 0; i < batch->scheduling.len; i++)
    {
      SlSchedEvent event = sl_vector_at (&batch->scheduling, SlSchedEvent, i);
      SlCpuKey key = { part->placement.group, event.cpu };

      event.cpu = sl_interner_add (self->cpus, &key, sizeof key)->id;
      event.from += event.from != SL_NO_TASK ? first_task : 0;
      event.to += event.to != SL_NO_TASK ? first_task : 0;
      self->has_switches |= event.is_switch;
      *sl_vector_push (&self->scheduling, SlSchedEvent) = event;
    }
  sl_vector_append (&self->tasks, sizeof (SlRawTask), batch->tasks.data, batch->tasks.len);
  self->n_records += batch->scheduling.len * SPANS_PER_SWITCH;
  self->extra_memory += batch->tasks.len * BYTES_PER_LANE;
}

static void
add_facts (SlBuilder *self, SlBatch *batch, SlPart *part)
{
  SlTrace *trace = self->trace;

  for (gsize i = 0; i < batch->metas.len; i++)
    sl_vector_at (&batch->metas, SlMeta, i).part = part;
  sl_vector_append (&self->metas, sizeof (SlMeta), batch->metas.data, batch->metas.len);
  sl_vector_append (&trace->correlations, sizeof (SlCorrelation), batch->correlations.data,
                    batch->correlations.len);
  self->extra_memory += batch->correlations.len * BYTES_PER_ASYNC_MARK;
  sl_vector_append (&trace->totals, sizeof (SlTotal), batch->totals.data, batch->totals.len);
  for (gsize i = 0; i < batch->members.len; i++)
    {
      const SlMember *member = &sl_vector_at (&batch->members, SlMember, i);

      self->extra_memory += member->value.length + strlen (member->key) + BYTES_PER_ASYNC_MARK;
      g_array_append_vals (part->members, member, 1);
    }
  batch->members.len = 0;
  for (gsize i = 0; i < batch->profile_events.len; i++)
    self->extra_memory +=
        sl_vector_at (&batch->profile_events, SlProfileEvent, i).data.length + BYTES_PER_ASYNC_MARK;
  sl_vector_append (&part->profile_events, sizeof (SlProfileEvent), batch->profile_events.data,
                    batch->profile_events.len);
  batch->profile_events.len = 0;
  sl_vector_append (&part->sync_points, sizeof (SlSyncPoint), batch->sync_points.data,
                    batch->sync_points.len);
  for (guint phase = 0; phase < SL_N_PHASES; phase++)
    trace->counts.undrawn[phase] += batch->undrawn[phase];
  sl_problems_add_all (trace->problems, batch->problems, self->line, self->column);
  sl_range_include (&part->extent, batch->extent.start, batch->extent.end);
  sl_range_include (&part->extent, batch->undrawn_extent.start, batch->undrawn_extent.end);
  sl_range_include (&part->drawn, batch->extent.start, batch->extent.end);
  part->is_wrapped |= batch->is_wrapped;
  part->has_arguments |= batch->has_arguments;
  part->n_instructions += batch->n_instructions;
  part->n_at_their_cycle += batch->n_at_their_cycle;
  part->n_events += batch->n_events;
  trace->counts.events += batch->n_events;
}

static void
recognize_producer (SlBuilder *self, const SlBatch *batch, SlPart *part)
{
  if (part->document->is_derived)
    return;
  for (guint i = 0; self->producers[i] != NULL && self->producers[i] != part->producer; i++)
    if (self->producers[i]->recognizes (batch, &self->trace->tables))
      {
        part->producer = self->producers[i];
        return;
      }
}

static gboolean
check_limits (SlBuilder *self, const SlPart *part, GError **error)
{
  const SlTables *tables = &self->trace->tables;
  guint64 memory = self->n_records * BYTES_PER_RECORD + self->extra_memory +
                   (self->lanes.len + self->series.len) * BYTES_PER_LANE + get_text_memory (part) +
                   sl_interner_get_memory (tables->strings) +
                   sl_interner_get_memory (tables->traits) +
                   sl_interner_get_memory (tables->lanes) + sl_interner_get_memory (tables->spaces);
  const char *excess = NULL;

  if (self->n_records > MAX_RECORDS || part->source + part->length >= SL_MAX_SOURCE)
    excess = _ ("it is over the limit of 4 billion events or 1 TB of text");
  else if (sl_interner_get_count (tables->strings) > SL_MAX_NAMES)
    excess = _ ("it is over the limit of 268 million different names");
  else if (sl_interner_get_count (tables->traits) > SL_MAX_TRAITS ||
           sl_interner_get_count (tables->spaces) > SL_MAX_TRAITS)
    excess = _ ("it is over the limit of 16 million different categories and details");
  if (excess != NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_LIMIT, "%s: %s", part->document->name, excess);
  return excess == NULL &&
         sl_memory_check (memory, self->memory_limit, part->document->name, error);
}

gboolean
sl_builder_add_batch (SlBuilder *self, SlBatch *batch, GError **error)
{
  SlPart *part = get_current_part (self);

  add_spans (self, &batch->spans);
  add_closers (self, &batch->closers);
  add_marks (self, batch, part);
  add_points_and_samples (self, batch);
  add_scheduling (self, batch, part);
  add_facts (self, batch, part);
  recognize_producer (self, batch, part);

  self->n_records += batch->spans.len + batch->marks.len + batch->asyncs.len + batch->points.len +
                     batch->samples.len + batch->metas.len + batch->totals.len;
  self->line += batch->n_lines;
  self->column = batch->last_line_length + (batch->n_lines == 0 ? self->column : 0);
  return check_limits (self, part, error);
}

void
sl_stray_ends_add (SlStrayEnds *strays, const SlMark *first, guint64 count)
{
  if (count > 0 && (strays->count == 0 || first->source < strays->first.source))
    strays->first = *first;
  strays->count += count;
}
