#include "export/sl-listing.h"

#include <math.h>

#include "analysis/sl-file-order.h"
#include "base/sl-decimal.h"
#include "base/sl-strings.h"
#include "model/sl-event-reader.h"
#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

#define FLUSH_SIZE ((gsize) 256 << 10)

/* A row's fields must be written in this order. */
typedef enum
{
  KIND,
  NAME,
  CATEGORY,
  SERIES,
  PID,
  TID,
  PROCESS,
  THREAD,
  FROM,
  TO,
  START,
  END,
  DURATION,
  SELF,
  DEPTH,
  UNFINISHED,
  VALUE,
  ARGS,
  CPU_TIME,
  CPU,
  STATE,
  STACK,
  WEIGHT,
  ID,
  PARENT,
  FROM_ID,
  TO_ID,
  FILE_NAME,
  N_COLUMNS
} Column;

static const char *const column_names[N_COLUMNS] = {
  "kind",   "name",       "category", "series", "pid",      "tid",      "process",
  "thread", "from",       "to",       "start",  "end",      "duration", "self",
  "depth",  "unfinished", "value",    "args",   "cpu_time", "cpu",      "state",
  "stack",  "weight",     "id",       "parent", "from_id",  "to_id",    "file",
};

typedef struct
{
  SlTrace *trace;
  SlScope scope;
  SlEventReader *reader;
  gboolean has_files;
  gboolean csv;
  GString *out;
  Column column;
} Listing;

static GString *
begin_field (Listing *self, Column column)
{
  if (self->csv)
    for (; self->column < column; self->column++)
      g_string_append_c (self->out, ',');
  else
    {
      g_string_append (self->out, column == KIND ? "{\"" : ", \"");
      g_string_append (self->out, column_names[column]);
      g_string_append (self->out, "\": ");
    }
  return self->out;
}

static void
end_row (Listing *self)
{
  if (self->csv)
    begin_field (self, N_COLUMNS - 1);
  g_string_append (self->out, self->csv ? "\n" : "}\n");
  self->column = KIND;
}

static void
write_text (Listing *self, Column column, const char *text)
{
  if (self->csv)
    sl_append_csv_text (begin_field (self, column), text);
  else
    sl_json_write_string (begin_field (self, column), text, -1);
}

static void
write_item_id (Listing *self, Column column, SlItem item)
{
  if (item != SL_NO_ITEM)
    sl_decimal_write (begin_field (self, column), item, 0);
  else if (!self->csv)
    g_string_append (begin_field (self, column), "null");
}

/* @source is that of the row's event. */
static void
finish_row (Listing *self, guint64 source)
{
  g_autofree char *file =
      self->has_files
          ? g_utf8_make_valid (
                sl_parts_find (sl_trace_get_parts (self->trace), source)->document->name, -1)
          : NULL;

  if (file != NULL)
    write_text (self, FILE_NAME, file);
  end_row (self);
}

static void
write_id (Listing *self, Column column, const char *id)
{
  if (sl_id_text_is_number (id))
    g_string_append (begin_field (self, column), id);
  else
    write_text (self, column, id);
}

static void
write_time (Listing *self, Column column, SlTimeSum time)
{
  sl_time_write (begin_field (self, column), sl_trace_get_axis (self->trace), time);
}

static void
write_args (Listing *self, SlItem item)
{
  g_autoptr (GString) args = self->csv ? g_string_new (NULL) : NULL;

  sl_event_reader_write_args (self->reader, item, args != NULL ? args : begin_field (self, ARGS));
  if (args != NULL)
    write_text (self, ARGS, args->str);
}

/* An async lane has no tid of its own, so its items give that of the thread that began them. */
static void
write_tid (Listing *self, SlThread *thread, const SlSpan *span)
{
  g_autofree char *begun = NULL;
  const char *tid = sl_thread_get_id (thread);

  if (sl_thread_is_async (thread))
    tid = begun = sl_event_reader_dup_fact (self->reader, span->source, SL_FACT_TID);
  write_id (self, TID, tid != NULL ? tid : "0");
}

static void
write_item (Listing *self, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  SlThread *thread = sl_trace_get_thread_of (self->trace, item);
  SlProcess *process = sl_thread_get_process (thread);
  gboolean is_instant = (span->flags & SL_SPAN_INSTANT) != 0;
  SlTimeSum cpu_time;

  write_text (self, KIND, is_instant ? "instant" : "interval");
  write_text (self, NAME, sl_trace_get_written_name (self->trace, span));
  write_text (self, CATEGORY, sl_trace_get_category (self->trace, span));
  write_id (self, PID, sl_process_get_id (process));
  write_tid (self, thread, span);
  write_text (self, PROCESS, sl_process_get_name (process));
  write_text (self, THREAD, sl_thread_get_name (thread));
  write_time (self, START, span->start);
  if (!is_instant)
    {
      write_time (self, DURATION, span->end - span->start);
      write_time (self, SELF, span->self);
      sl_decimal_write (begin_field (self, DEPTH),
                        sl_rows_locate (sl_thread_get_rows (thread), item), 0);
      g_string_append (begin_field (self, UNFINISHED),
                       span->flags & SL_SPAN_UNFINISHED ? "true" : "false");
    }
  write_args (self, item);
  if (!is_instant && sl_event_reader_read_cpu_time (self->reader, item, &cpu_time))
    write_time (self, CPU_TIME, cpu_time);
  write_item_id (self, ID, item);
  write_item_id (self, PARENT, sl_trace_find_parent (self->trace, item));
  finish_row (self, span->source);
}

static void
write_scheduling (Listing *self, SlItem item, SlThread *lane)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  gboolean is_slice = sl_thread_get_task (lane) == NULL;
  const SlTask *task =
      is_slice ? sl_trace_get_actor (self->trace, item) : sl_thread_get_task (lane);
  SlThread *cpu = is_slice ? lane : sl_trace_get_cpu_of (self->trace, item);

  write_text (self, KIND, is_slice ? "sched" : "state");
  write_id (self, PID, task->pid);
  sl_decimal_write (begin_field (self, TID), task->tid, 0);
  write_text (self, PROCESS, task->process_name);
  write_text (self, THREAD, task->name);
  write_time (self, START, span->start);
  write_time (self, DURATION, span->end - span->start);
  g_string_append (begin_field (self, UNFINISHED),
                   span->flags & SL_SPAN_UNFINISHED ? "true" : "false");
  if (cpu != NULL)
    write_id (self, CPU, sl_thread_get_id (cpu));
  if (!is_slice)
    write_text (self, STATE, sl_thread_state_get_id (sl_trace_get_state (self->trace, item)));
  finish_row (self, span->source);
}

static void
write_state (Listing *self, SlItem item)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  SlLane *lane = SL_LANE (sl_trace_get_thread_of (self->trace, item));

  if (!sl_span_reaches (span, self->scope.range) ||
      !sl_scope_admits (self->scope, self->trace, item))
    return;
  if (sl_lane_holds_scheduling (lane))
    {
      write_scheduling (self, item, SL_THREAD (lane));
      return;
    }
  if (sl_lane_get_role (lane)->listed_as == NULL)
    return;
  write_text (self, KIND, sl_lane_get_role (lane)->listed_as);
  write_id (self, PID, sl_process_get_id (sl_lane_get_process (lane)));
  write_text (self, PROCESS, sl_process_get_name (sl_lane_get_process (lane)));
  write_time (self, START, span->start);
  write_time (self, DURATION, span->end - span->start);
  finish_row (self, span->source);
}

static void
write_sample (Listing *self, SlCounter *counter, gsize index)
{
  SlProcess *process = sl_counter_get_process (counter);
  gsize count;
  const SlSample *sample = &sl_counter_get_samples (counter, &count)[index];

  if (isnan (sample->value) || self->scope.items != NULL ||
      !sl_lane_set_has (self->scope.lanes, counter))
    return;
  write_text (self, KIND, "counter");
  write_text (self, NAME, sl_counter_get_name (counter));
  write_text (self, SERIES, sl_counter_get_series (counter));
  write_id (self, PID, sl_process_get_id (process));
  write_text (self, PROCESS, sl_process_get_name (process));
  write_time (self, START, sample->time);
  sl_event_reader_write_value (self->reader, counter, sample, begin_field (self, VALUE));
  if (sl_process_get_system_group (process) == SL_GROUP_CPU_COUNTERS)
    {
      g_autofree char *cpu = sl_counter_dup_id (counter);

      write_id (self, CPU, cpu != NULL ? cpu : "0");
    }
  finish_row (self, sample->source);
}

static void
write_stack (Listing *self, SlItem leaf)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);
  g_autoptr (GString) text = g_string_new ("[");
  guint32 names[SL_MAX_STACK_DEPTH];
  guint depth = 0;

  for (SlItem item = leaf; item != SL_NO_ITEM; item = spans[item].parent)
    names[depth++] = spans[item].name;
  while (depth-- > 0)
    {
      sl_json_write_string (text, sl_trace_get_string (self->trace, names[depth]), -1);
      g_string_append (text, depth > 0 ? ", " : "]");
    }
  if (self->csv)
    write_text (self, STACK, text->str);
  else
    g_string_append (begin_field (self, STACK), text->str);
}

static void
write_stack_sample (Listing *self, SlThread *thread, const SlStackSample *sample)
{
  SlProcess *process = sl_thread_get_process (thread);

  write_text (self, KIND, "sample");
  write_text (
      self, NAME,
      sl_trace_get_string (self->trace, sl_trace_get_spans (self->trace)[sample->leaf].name));
  write_id (self, PID, sl_process_get_id (process));
  write_id (self, TID, sl_thread_get_id (thread));
  write_text (self, PROCESS, sl_process_get_name (process));
  write_text (self, THREAD, sl_thread_get_own_name (thread));
  write_time (self, START, sample->time.start);
  write_time (self, DURATION, sample->time.end - sample->time.start);
  write_stack (self, sample->leaf);
  sl_json_write_double (begin_field (self, WEIGHT), sample->weight);
  finish_row (self, sl_trace_get_spans (self->trace)[sample->leaf].source);
}

static void
write_flow (Listing *self, const SlFlow *flow)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);

  write_text (self, KIND, "flow");
  write_text (self, NAME, sl_trace_get_string (self->trace, flow->name));
  write_text (self, FROM, sl_trace_get_written_name (self->trace, &spans[flow->from]));
  write_text (self, TO, sl_trace_get_written_name (self->trace, &spans[flow->to]));
  write_time (self, START, flow->start);
  write_time (self, END, flow->end);
  write_item_id (self, FROM_ID, flow->from);
  write_item_id (self, TO_ID, flow->to);
  finish_row (self, flow->from_source);
}

static gboolean
flush (GString *out, gsize threshold, SlOutput *output, GError **error)
{
  gboolean written = out->len < threshold || sl_output_write (output, out->str, out->len, error);

  if (out->len >= threshold)
    g_string_truncate (out, 0);
  return written;
}

static gboolean
write_stack_samples (Listing *self, SlOutput *output, GError **error)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);

  for (guint i = 0; i < threads->len; i++)
    {
      gsize count;
      const SlStackSample *samples =
          sl_thread_find_stack_samples (threads->pdata[i], self->scope.range, &count);

      for (gsize k = 0; k < count && sl_lane_set_has (self->scope.lanes, threads->pdata[i]); k++)
        {
          if (sl_item_set_has (self->scope.items, samples[k].leaf))
            write_stack_sample (self, threads->pdata[i], &samples[k]);
          if (!flush (self->out, FLUSH_SIZE, output, error))
            return FALSE;
        }
    }
  return TRUE;
}

gboolean
sl_listing_write (SlTrace *trace,
                  SlScope scope,
                  SlListingFormat format,
                  SlOutput *output,
                  GError **error)
{
  g_autoptr (SlEventReader) reader = sl_event_reader_new (trace);
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (SlVector) entries = sl_list_in_file_order (trace, scope.range, 0);
  Listing self = { trace,
                   scope,
                   reader,
                   sl_parts_count_groups (sl_trace_get_parts (trace)) > 1,
                   format == SL_LISTING_CSV,
                   out,
                   KIND };
  gsize n_flows;
  const SlFlow *flows = sl_trace_get_flows (trace, &n_flows);

  for (Column column = KIND; self.csv && column < N_COLUMNS; column++)
    write_text (&self, column, column_names[column]);
  if (self.csv)
    end_row (&self);

  for (gsize i = 0; i < entries.len; i++)
    {
      const SlEntry *entry = &sl_vector_at (&entries, SlEntry, i);

      if (entry->counter_plus_one != 0)
        write_sample (&self, sl_trace_get_counters (trace)->pdata[entry->counter_plus_one - 1],
                      entry->index);
      else if (sl_scope_admits (scope, trace, entry->index))
        write_item (&self, entry->index);
      if (!flush (out, FLUSH_SIZE, output, error))
        return FALSE;
    }
  for (SlItem item = sl_trace_get_first_state (trace); item < sl_trace_get_n_items (trace); item++)
    {
      write_state (&self, item);
      if (!flush (out, FLUSH_SIZE, output, error))
        return FALSE;
    }
  for (gsize i = 0; i < n_flows; i++)
    {
      if (sl_flow_reaches (&flows[i], scope.range) &&
          sl_scope_admits (scope, trace, flows[i].from) &&
          sl_scope_admits (scope, trace, flows[i].to))
        write_flow (&self, &flows[i]);
      if (!flush (out, FLUSH_SIZE, output, error))
        return FALSE;
    }
  return write_stack_samples (&self, output, error) && flush (out, 0, output, error);
}
