#include "export/save/sl-model-writer.h"

#include "analysis/sl-file-order.h"
#include "export/save/sl-stand-ins.h"
#include "model/sl-event-reader.h"
#include "model/sl-schedule.h"
#include "readers/perfetto/sl-perfetto.h"
#include "readers/trace-event/sl-trace-json.h"

#define EVENTS_PER_STEP 4096

struct _SlModelWriter
{
  SlTrace *trace;
  SlRewriter *rewriter;
  SlExcerpt *excerpt;
  SlEventStart start_event;
  gpointer data;
  SlEventReader *reader;
  SlVector entries;
  gsize next;
  GHashTable *named;      /* the processes and threads that were met */
  GHashTable *named_tids; /* of stand-ins */
  GString *args;
  SlStandIns *stand_ins;
  GHashTable *bound; /* the flow that an item's own event carries, by item plus one */
  const SlFlow *flows;
  gsize n_flows;
  gsize next_flow;
};

/* Whether a flow event at @time would bind to another item of the lane. */
static gboolean
is_contested (SlTrace *trace, SlItem item, gint64 time)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  const SlRows *rows = sl_thread_get_rows (sl_trace_get_thread_of (trace, item));
  guint row = sl_rows_locate (rows, item);
  SlItem first;
  SlItem last;

  sl_rows_get_items (rows, row, &first, &last);
  if (row == rows->n_rows || (item + 1 < last && spans[item + 1].start <= time))
    return TRUE;
  sl_rows_get_items (rows, row + 1, &first, &last);
  first = sl_spans_find (spans, first, last, time);
  return first < last && spans[first].start <= time;
}

static gboolean
keeps_flow (SlModelWriter *self, const SlFlow *flow)
{
  return sl_part_is_protobuf (
             sl_parts_find (sl_trace_get_parts (self->trace), flow->from_source)) &&
         (self->excerpt == NULL || sl_excerpt_holds_flow (self->excerpt, flow));
}

static const SlFlow *
get_bound (SlModelWriter *self, SlItem item)
{
  return g_hash_table_lookup (self->bound, GUINT_TO_POINTER (item + 1));
}

/* A bind_id is exact, but an event can have only one. It goes to the flows that need it. */
static void
bind_flows (SlModelWriter *self)
{
  const SlSpan *spans = sl_trace_get_spans (self->trace);

  self->flows = sl_trace_get_flows (self->trace, &self->n_flows);
  for (gsize i = 0; i < self->n_flows; i++)
    {
      const SlFlow *flow = &self->flows[i];

      if (keeps_flow (self, flow) && flow->from != flow->to &&
          spans[flow->from].start <= spans[flow->to].start &&
          get_bound (self, flow->from) == NULL && get_bound (self, flow->to) == NULL &&
          (is_contested (self->trace, flow->from, flow->start) ||
           is_contested (self->trace, flow->to, flow->end)))
        {
          g_hash_table_insert (self->bound, GUINT_TO_POINTER (flow->from + 1), (gpointer) flow);
          g_hash_table_insert (self->bound, GUINT_TO_POINTER (flow->to + 1), (gpointer) flow);
        }
    }
}

SlModelWriter *
sl_model_writer_new (SlTrace *trace,
                     const SlPart *first,
                     SlRewriter *rewriter,
                     SlExcerpt *excerpt,
                     SlEventStart start_event,
                     gpointer data)
{
  SlModelWriter *self = g_new (SlModelWriter, 1);

  *self = (SlModelWriter){
    trace,
    rewriter,
    excerpt,
    start_event,
    data,
    .reader = sl_event_reader_new (trace),
    .entries = sl_list_in_file_order (trace, SL_RANGE_ALL, first->source),
    .named = g_hash_table_new (NULL, NULL),
    .named_tids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .args = g_string_new (NULL),
    .stand_ins = sl_stand_ins_new (trace),
    .bound = g_hash_table_new (NULL, NULL),
  };
  bind_flows (self);
  return self;
}

void
sl_model_writer_free (SlModelWriter *self)
{
  sl_event_reader_free (self->reader);
  sl_vector_clear (&self->entries);
  g_hash_table_unref (self->named);
  g_hash_table_unref (self->named_tids);
  g_hash_table_unref (self->bound);
  sl_stand_ins_free (self->stand_ins);
  g_string_free (self->args, TRUE);
  g_free (self);
}

/* JSON keeps its own names, and the processes of a combined trace were all named at the start. */
static void
introduce_process (SlModelWriter *self, SlProcess *process)
{
  const SlPart *named_by = sl_lane_get_named_by (SL_LANE (process));

  if (named_by == NULL || named_by->document->reader == &sl_reader_json ||
      !g_hash_table_add (self->named, process))
    return;
  if (*sl_process_get_labels (process) != '\0')
    sl_write_process_labels (process, self->start_event (self->data));
  if (sl_parts_count_groups (sl_trace_get_parts (self->trace)) > 1)
    return;
  sl_write_process_name (process, self->start_event (self->data));
  if (sl_process_get_sort_index (process) != 0)
    sl_write_process_place (process, sl_process_get_sort_index (process),
                            self->start_event (self->data));
}

/* It ends the event, with the arguments that have been put together. */
static void
end_event (SlModelWriter *self, GString *out)
{
  if (!g_str_equal (self->args->str, "{}"))
    g_string_append_len (g_string_append (out, ",\"args\":"), self->args->str,
                         (gssize) self->args->len);
  g_string_append_c (out, '}');
}

/* Where an item goes. Its tid lies in the stand-in, or else in the trace. */
typedef struct
{
  SlProcess *process;
  SlThread *thread;
  SlStandIn stand_in;
} Place;

static Place
find_place (SlModelWriter *self, SlItem item)
{
  SlThread *thread = sl_trace_get_thread_of (self->trace, item);
  Place place = { sl_thread_get_process (thread), thread, .stand_in.root = item };

  if (sl_thread_is_async (thread))
    place.stand_in = sl_stand_ins_find (self->stand_ins, item);
  return place;
}

static const char *
get_tid (SlModelWriter *self, const Place *place)
{
  return sl_rewriter_move_tid (
      self->rewriter, place->process,
      sl_thread_is_async (place->thread) ? place->stand_in.tid : sl_thread_get_id (place->thread));
}

static void
introduce (SlModelWriter *self, const Place *place, const SlPart *part)
{
  introduce_process (self, place->process);
  if (sl_thread_is_async (place->thread)
          ? !place->stand_in.is_async &&
                g_hash_table_add (self->named_tids, g_strdup (get_tid (self, place)))
          : sl_lane_get_named_by (SL_LANE (place->thread)) == part &&
                g_hash_table_add (self->named, place->thread))
    sl_write_thread_name (place->process, get_tid (self, place), sl_thread_get_name (place->thread),
                          self->start_event (self->data));
}

static GString *
begin_event (SlModelWriter *self, char phase, const SlSpan *span, const Place *place, gint64 time)
{
  GString *out = sl_write_event_head (self->start_event (self->data), phase,
                                      sl_trace_get_string (self->trace, span->name), place->process,
                                      get_tid (self, place));
  const char *category = sl_trace_get_category (self->trace, span);

  if (*category != '\0')
    sl_json_write_string (g_string_append (out, ",\"cat\":"), category, -1);
  sl_rewriter_write_time (self->rewriter, time, g_string_append (out, ",\"ts\":"));
  if (place->stand_in.is_async)
    sl_rewriter_write_new_id (self->rewriter, self->n_flows + place->stand_in.root,
                              g_string_append (out, ",\"id\":"));
  return out;
}

static void
write_binding (SlModelWriter *self, SlItem item, GString *out)
{
  const SlFlow *flow = get_bound (self, item);

  if (flow == NULL)
    return;
  sl_rewriter_write_new_id (self->rewriter, (guint64) (flow - self->flows),
                            g_string_append (out, ",\"bind_id\":"));
  g_string_append (out, item == flow->from ? ",\"flow_out\":true" : ",\"flow_in\":true");
}

static char
choose_phase (const SlSpan *span, const Place *place)
{
  if (span->flags & SL_SPAN_INSTANT)
    return 'i';
  if (place->stand_in.is_async)
    return 'b';
  return span->flags & SL_SPAN_UNFINISHED ? 'B' : 'X';
}

static void
write_item (SlModelWriter *self, SlItem item, const SlPart *part)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  SlReach reach = sl_trace_get_traits (self->trace, span->traits)->scope;
  Place place = find_place (self, item);
  char phase = choose_phase (span, &place);
  SlTimeSum cpu_time;
  GString *out;

  introduce (self, &place, part);
  out = begin_event (self, phase, span, &place, span->start);
  if (phase == 'X')
    sl_rewriter_write_length (self->rewriter, (SlRange){ span->start, span->end },
                              g_string_append (out, ",\"dur\":"));
  if (phase == 'i' && reach != SL_REACH_THREAD)
    g_string_append (out, reach == SL_REACH_GLOBAL ? ",\"s\":\"g\"" : ",\"s\":\"p\"");
  if (phase != 'i' && sl_event_reader_read_cpu_time (self->reader, item, &cpu_time))
    sl_rewriter_write_length (self->rewriter, (SlRange){ 0, (gint64) MIN (cpu_time, G_MAXINT64) },
                              g_string_append (out, ",\"tdur\":"));
  write_binding (self, item, out);
  sl_event_reader_write_args (self->reader, item, g_string_truncate (self->args, 0));
  end_event (self, out);
  if (phase == 'b' && !(span->flags & SL_SPAN_UNFINISHED))
    g_string_append_c (begin_event (self, 'e', span, &place, span->end), '}');
}

static void
write_sample (SlModelWriter *self, SlCounter *counter, gsize index)
{
  gsize count;
  const SlSample *sample = &sl_counter_get_samples (counter, &count)[index];
  SlProcess *process = sl_counter_get_process (counter);
  g_autofree char *id = sl_counter_dup_id (counter);
  gint64 earliest = self->excerpt != NULL ? sl_excerpt_get_range (self->excerpt).start : G_MININT64;
  GString *out;

  /* Those go with the kernel's text. */
  if (sl_process_get_system_group (process) == SL_GROUP_CPU_COUNTERS)
    return;
  introduce_process (self, process);
  out = sl_write_event_head (self->start_event (self->data), 'C', sl_counter_get_name (counter),
                             process, NULL);
  if (id != NULL)
    sl_json_write_string (g_string_append (out, ",\"id\":"), id, -1);
  sl_rewriter_write_time (self->rewriter, MAX (sample->time, earliest),
                          g_string_append (out, ",\"ts\":"));
  sl_event_reader_write_event_args (self->reader, sample->source,
                                    g_string_truncate (self->args, 0));
  if (g_str_equal (self->args->str, "{}"))
    {
      sl_json_write_string (g_string_assign (self->args, "{"), sl_counter_get_series (counter), -1);
      sl_json_write_double (g_string_append_c (self->args, ':'), sample->value);
      g_string_append_c (self->args, '}');
    }
  end_event (self, out);
}

static void
write_flow_end (SlModelWriter *self, gsize number, gboolean is_head)
{
  const SlFlow *flow = &self->flows[number];
  Place place = find_place (self, is_head ? flow->to : flow->from);
  GString *out = sl_write_event_head (self->start_event (self->data), is_head ? 'f' : 's',
                                      sl_trace_get_string (self->trace, flow->name), place.process,
                                      get_tid (self, &place));

  sl_rewriter_write_time (self->rewriter, is_head ? flow->end : flow->start,
                          g_string_append (out, ",\"cat\":\"flow\",\"ts\":"));
  sl_rewriter_write_new_id (self->rewriter, number, g_string_append (out, ",\"id\":"));
  g_string_append (out, is_head && flow->end >= sl_trace_get_spans (self->trace)[flow->to].start
                            ? ",\"bp\":\"e\"}"
                            : "}");
}

/* FALSE once there are no more. */
static gboolean
write_flows (SlModelWriter *self, const SlPart *part)
{
  gsize count = sl_part_is_protobuf (part) ? self->n_flows : 0;

  for (guint i = 0; i < EVENTS_PER_STEP && self->next_flow < count; i++, self->next_flow++)
    {
      const SlFlow *flow = &self->flows[self->next_flow];

      if (flow->from_source - part->source >= part->length || !keeps_flow (self, flow) ||
          get_bound (self, flow->from) == flow)
        continue;
      write_flow_end (self, self->next_flow, FALSE);
      write_flow_end (self, self->next_flow, TRUE);
    }
  if (self->next_flow < count)
    return TRUE;
  self->next_flow = 0;
  return FALSE;
}

gboolean
sl_model_writer_step (SlModelWriter *self, const SlPart *part, guint64 *source)
{
  const GPtrArray *counters = sl_trace_get_counters (self->trace);

  for (guint i = 0; i < EVENTS_PER_STEP; i++, self->next++)
    {
      const SlEntry *entry = self->next < self->entries.len
                                 ? &sl_vector_at (&self->entries, SlEntry, self->next)
                                 : NULL;

      if (entry == NULL || (guint64) entry->source >= part->source + part->length)
        return write_flows (self, part);
      *source = (guint64) entry->source;
      if (*source < part->source ||
          (self->excerpt != NULL && !sl_excerpt_holds (self->excerpt, *source)))
        continue;
      if (entry->counter_plus_one == 0)
        write_item (self, entry->index, part);
      else
        write_sample (self, counters->pdata[entry->counter_plus_one - 1], entry->index);
    }
  return TRUE;
}
