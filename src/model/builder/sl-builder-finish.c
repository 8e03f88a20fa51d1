#include <glib/gi18n.h>
#include <math.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "model/builder/sl-builder-private.h"

/* From here on, what nesting has freed is worth giving back. */
#define MANY_RECORDS 2000000

typedef struct
{
  SlBuilder *builder;
  SlJob *job;
  SlVector *spares; /* by worker */
} Work;

static void
pair_lane (gsize index, guint worker, gpointer data)
{
  const Work *work = data;

  if (!sl_job_is_cancelled (work->job))
    sl_raw_lane_pair (sl_builder_get_lane (work->builder, (guint32) index),
                      work->builder->keeps_text, &work->spares[worker]);
}

static void
pair_lanes (SlBuilder *self, SlJob *job)
{
  guint width = sl_parallel_get_width ();
  g_autofree SlVector *spares = g_new0 (SlVector, width);

  sl_parallel_for (self->lanes.len, pair_lane, &(Work){ self, job, spares });
  for (guint i = 0; i < width; i++)
    sl_vector_release (&spares[i], 1);
}

static void
nest_thread (gsize index, guint worker, gpointer data)
{
  const Work *work = data;
  SlTrace *trace = work->builder->trace;
  SlThread *thread = trace->threads->pdata[index];
  SlRawLane *raw = sl_builder_get_lane (work->builder, thread->raw_lane);

  if (sl_job_is_cancelled (work->job))
    return;
  sl_raw_lane_nest (raw, thread);
  sl_sort_records (raw->closers.data, raw->closers.len, sizeof (SlCloser), NULL);
  thread->closers = raw->closers;
  raw->closers = (SlVector){ 0 };
}

static void
sort_counter (gsize index, guint worker, gpointer data)
{
  const SlTrace *trace = data;
  SlCounter *counter = trace->counters->pdata[index];

  sl_sort_records (counter->samples.data, counter->samples.len, sizeof (SlSample), NULL);
}

static void
measure_counters (SlTrace *trace)
{
  sl_parallel_for (trace->counters->len, sort_counter, trace);
  for (guint i = 0; i < trace->counters->len; i++)
    {
      SlCounter *counter = trace->counters->pdata[i];

      counter->min = INFINITY;
      counter->max = -INFINITY;
      for (gsize k = 0; k < counter->samples.len; k++)
        {
          const SlSample *sample = &sl_vector_at (&counter->samples, SlSample, k);

          if (isnan (sample->value))
            continue;
          counter->min = MIN (counter->min, sample->value);
          counter->max = MAX (counter->max, sample->value);
          sl_range_include (&trace->range, sample->time, sample->time);
          trace->counts.counter_samples++;
        }
    }
}

static void
measure_threads (SlBuilder *self)
{
  SlTrace *trace = self->trace;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      SlThread *thread = trace->threads->pdata[i];
      const SlRawLane *raw = sl_builder_get_lane (self, thread->raw_lane);

      thread->rows.first = trace->n_items;
      thread->rows.n_intervals = (guint32) raw->spans.len;
      thread->rows.n_instants = (guint32) raw->instants.len;
      trace->n_items += thread->rows.n_intervals + thread->rows.n_instants;
      trace->counts.intervals += raw->spans.len;
      trace->counts.instants += raw->instants.len;
      trace->counts.unfinished += raw->n_unfinished;
      sl_range_include (&trace->range, raw->extent.start, raw->extent.end);
    }
}

/* A saved range remembers how long its unfinished intervals ran. */
static void
extend_to_stored_ends (SlTrace *trace)
{
  for (guint i = 0; i < trace->parts->len && !sl_range_is_empty (trace->range); i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      if (part->has_end)
        trace->range.end = MAX (trace->range.end, sl_part_place_end (part, trace->axis));
    }
}

static void
report_strays (SlTrace *trace, const SlStrayEnds *strays, const char *message)
{
  g_autofree char *name = NULL;
  SlPlace place = { .line = strays->first.line };

  if (strays->count == 0)
    return;
  if (strays->first.name != 0)
    place.excerpt = name = sl_shorten (sl_trace_get_string (trace, strays->first.name), 60);
  sl_problems_add (trace->problems,
                   sl_parts_find (trace->parts, strays->first.source)->document->name, message,
                   &place, strays->count);
}

static void
gather_problems (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  SlStrayEnds strays = { 0 };

  for (guint i = 0; i < trace->parts->len; i++)
    sl_problems_add_all (trace->problems, ((SlPart *) trace->parts->pdata[i])->document->problems,
                         0, 0);
  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      const SlRawLane *lane = sl_builder_get_lane (self, i);

      sl_stray_ends_add (&strays, &lane->strays.first, lane->strays.count);
    }
  report_strays (trace, &strays, _ ("skipped an end event (E) with no open begin event"));
  report_strays (trace, &self->async_strays,
                 _ ("skipped an async end event with no open begin event"));
}

static void
explain_emptiness (SlTrace *trace, GError **error)
{
  const char *file = ((SlPart *) trace->parts->pdata[0])->document->name;
  g_autofree char *count = sl_format_count (trace->counts.events);
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GArray) undrawn = sl_trace_dup_undrawn (trace);

  if (trace->counts.events == 0)
    g_string_printf (message, _ ("%s: this is not a trace: it holds no trace events"), file);
  else
    g_string_printf (
        message,
        ngettext (
            "%s: the trace has nothing to show: its %s event makes no interval, instant or counter",
            "%s: the trace has nothing to show: its %s events make no interval, instant or counter",
            trace->counts.events),
        file, count);
  if (undrawn->len > 0)
    {
      g_autofree char *kind =
          sl_shorten (sl_trace_get_string (trace, g_array_index (undrawn, SlUndrawn, 0).name), 60);

      g_string_append_c (message, '\n');
      g_string_append_printf (
          message, _ ("It holds mostly %s, which Spanlane does not draw. Open it in Perfetto"),
          kind);
    }
  if (sl_problems_get_length (trace->problems) > 0)
    {
      g_autofree char *problem = sl_problem_to_string (sl_problems_get (trace->problems, 0));

      g_string_append_printf (message, "\n%s", problem);
    }
  g_set_error_literal (error, SL_ERROR,
                       trace->counts.events == 0 ? SL_ERROR_NOT_A_TRACE : SL_ERROR_INVALID,
                       message->str);
}

static gboolean
check_range (SlTrace *trace, GError **error)
{
  if (sl_range_is_empty (trace->range))
    explain_emptiness (trace, error);
  else if ((SlTimeSum) trace->range.end - trace->range.start > G_MAXINT64)
    g_set_error (error, SL_ERROR, SL_ERROR_LIMIT,
                 _ ("%s: its events lie more than 292 years apart. Is the unit right?"),
                 ((SlPart *) trace->parts->pdata[0])->document->name);
  else
    return TRUE;
  return FALSE;
}

static int
compare_item_times (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlSpan *spans = data;

  return SL_COMPARE (spans[*(const SlItem *) a].start, spans[*(const SlItem *) b].start);
}

static void
find_wide_instants (SlTrace *trace)
{
  SlVector *wide = &trace->wide_instants;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (trace->threads->pdata[i]);
      SlItem item;
      SlItem last;

      for (sl_rows_get_items (rows, rows->n_rows, &item, &last); item < last; item++)
        if (sl_trace_get_traits (trace, trace->spans[item].traits)->scope != SL_REACH_THREAD)
          *sl_vector_push (wide, SlItem) = item;
    }
  if (wide->len > 1)
    g_qsort_with_data (wide->data, (int) wide->len, sizeof (SlItem), compare_item_times,
                       trace->spans);
}

static void
settle_presentation (SlTrace *trace)
{
  SlPresentation *whole = &trace->presentation;

  whole->lists_tasks = whole->colors_by_category = TRUE;
  for (guint i = 0; i < trace->parts->len; i++)
    {
      const SlPart *part = trace->parts->pdata[i];

      if (part->placement.offset == 0 && trace->axis != SL_AXIS_CYCLES)
        whole->calendar = MAX (whole->calendar, part->presentation.calendar);
      if (part->document->is_derived)
        continue;
      whole->lists_tasks &= part->presentation.lists_tasks;
      whole->colors_by_category &= part->presentation.colors_by_category;
    }
}

void
sl_builder_reserve_spans (SlBuilder *self, gsize n_used, gsize count)
{
  if (count <= self->span_capacity)
    return;
  self->span_capacity = MAX (count, self->span_capacity / 2 * 3);
  self->trace->spans =
      sl_grow_array (self->trace->spans, n_used, self->span_capacity, sizeof (SlSpan));
}

SlTrace *
sl_builder_finish (SlBuilder *self, SlJob *job, GError **error)
{
  SlTrace *trace = self->trace;
  Work work = { self, .job = job };

  trace->is_in_capture_order = sl_builder_is_in_capture_order (self);
  if (!sl_builder_retime (self, error))
    return NULL;
  settle_presentation (trace);
  sl_builder_pair_async (self);
  pair_lanes (self, job);
  if (!sl_job_check (job, error))
    return NULL;

  sl_builder_set_aside (self);
  sl_builder_measure_schedule (self);
  sl_builder_make_objects (self);
  measure_threads (self);
  measure_counters (trace);
  extend_to_stored_ends (trace);
  sl_builder_settle_open_ends (self);
  sl_builder_separate_groups (self);
  gather_problems (self);
  sl_builder_mark_capture_order (self);
  if (!check_range (trace, error))
    return NULL;

  /* Room for states takes only address space until it is used, and saves moving the rest. */
  self->span_capacity = trace->n_items;
  if (!self->skips_states && sl_memory_get_address_limit () == G_MAXUINT64)
    self->span_capacity += trace->n_items / 2;
  trace->spans = sl_alloc_array (self->span_capacity, sizeof (SlSpan));
  sl_parallel_for (trace->threads->len, nest_thread, &work);
  if (!sl_job_check (job, error))
    return NULL;
  if (self->n_records >= MANY_RECORDS)
    sl_memory_trim ();
  sl_builder_bind_async (self);
  sl_builder_bind_aside (self);
  sl_builder_match_flows (self);
  find_wide_instants (trace);
  sl_builder_name_tasks (self);
  sl_builder_add_schedule (self);
  sl_builder_add_stacks (self);
  sl_builder_find_main_range (self);
  sl_builder_derive (self);
  if (self->keeps_text && self->n_records >= MANY_RECORDS / 4)
    sl_memory_trim ();
  return g_object_ref (trace);
}
