#include "export/save/sl-model-writer.h"

#include "analysis/sl-file-order.h"
#include "model/sl-event-reader.h"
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
  GHashTable *named; /* the processes and threads that were met */
  GString *args;
};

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
    .args = g_string_new (NULL),
  };
  return self;
}

void
sl_model_writer_free (SlModelWriter *self)
{
  sl_event_reader_free (self->reader);
  sl_vector_clear (&self->entries);
  g_hash_table_unref (self->named);
  g_string_free (self->args, TRUE);
  g_free (self);
}

static GString *
write_head (GString *out, char phase, const char *name, SlProcess *process, const char *tid)
{
  g_string_append_c (g_string_append (out, "{\"ph\":\""), phase);
  sl_json_write_string (g_string_append (out, "\",\"name\":"), name, -1);
  sl_id_text_write_json (g_string_append (out, ",\"pid\":"), sl_process_get_id (process));
  sl_id_text_write_json (g_string_append (out, ",\"tid\":"),
                         tid != NULL ? tid : sl_process_get_id (process));
  return out;
}

static void
write_name (GString *out, const char *name)
{
  sl_json_write_string (g_string_append (out, ",\"args\":{\"name\":"), name, -1);
  g_string_append (out, "}}");
}

void
sl_write_process_name (SlProcess *process, GString *out)
{
  write_name (write_head (out, 'M', "process_name", process, NULL), sl_process_get_name (process));
}

void
sl_write_process_place (SlProcess *process, gint64 place, GString *out)
{
  g_string_append_printf (write_head (out, 'M', "process_sort_index", process, NULL),
                          ",\"args\":{\"sort_index\":%" G_GINT64_FORMAT "}}", place);
}

/* JSON keeps its own names, and the processes of a combined trace were all named at the start. */
static void
introduce_process (SlModelWriter *self, SlProcess *process)
{
  const SlPart *named_by = sl_lane_get_named_by (SL_LANE (process));

  if (named_by == NULL || named_by->document->reader == &sl_reader_json ||
      !g_hash_table_add (self->named, process) ||
      sl_parts_count_groups (sl_trace_get_parts (self->trace)) > 1)
    return;
  sl_write_process_name (process, self->start_event (self->data));
  if (sl_process_get_sort_index (process) != 0)
    sl_write_process_place (process, sl_process_get_sort_index (process),
                            self->start_event (self->data));
}

static void
end_event (SlModelWriter *self, guint64 source, GString *out)
{
  sl_event_reader_write_event_args (self->reader, source, g_string_truncate (self->args, 0));
  if (!g_str_equal (self->args->str, "{}"))
    g_string_append_len (g_string_append (out, ",\"args\":"), self->args->str,
                         (gssize) self->args->len);
  g_string_append_c (out, '}');
}

static void
write_interval (SlModelWriter *self, SlItem item, const SlPart *part)
{
  const SlSpan *span = &sl_trace_get_spans (self->trace)[item];
  SlThread *thread = sl_trace_get_thread_of (self->trace, item);
  SlProcess *process = sl_thread_get_process (thread);
  const char *tid = sl_thread_get_id (thread);
  GString *out;

  introduce_process (self, process);
  if (sl_lane_get_named_by (SL_LANE (thread)) == part && g_hash_table_add (self->named, thread))
    write_name (write_head (self->start_event (self->data), 'M', "thread_name", process, tid),
                sl_thread_get_name (thread));
  out = write_head (self->start_event (self->data), 'X',
                    sl_trace_get_string (self->trace, span->name), process, tid);
  if (*sl_trace_get_category (self->trace, span) != '\0')
    sl_json_write_string (g_string_append (out, ",\"cat\":"),
                          sl_trace_get_category (self->trace, span), -1);
  sl_rewriter_write_time (self->rewriter, span->start, g_string_append (out, ",\"ts\":"));
  sl_rewriter_write_length (self->rewriter, (SlRange){ span->start, span->end },
                            g_string_append (out, ",\"dur\":"));
  end_event (self, span->source, out);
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

  introduce_process (self, process);
  out = write_head (self->start_event (self->data), 'C', sl_counter_get_name (counter), process,
                    NULL);
  if (id != NULL)
    sl_json_write_string (g_string_append (out, ",\"id\":"), id, -1);
  sl_rewriter_write_time (self->rewriter, MAX (sample->time, earliest),
                          g_string_append (out, ",\"ts\":"));
  end_event (self, sample->source, out);
}

gboolean
sl_model_writer_step (SlModelWriter *self, const SlPart *part, guint64 *source)
{
  const GPtrArray *counters = sl_trace_get_counters (self->trace);

  for (guint i = 0; i < EVENTS_PER_STEP && self->next < self->entries.len; i++, self->next++)
    {
      const SlEntry *entry = &sl_vector_at (&self->entries, SlEntry, self->next);

      *source = (guint64) entry->source;
      if (*source >= part->source + part->length)
        return FALSE;
      if (*source < part->source ||
          (self->excerpt != NULL && !sl_excerpt_holds (self->excerpt, *source)))
        continue;
      if (entry->counter_plus_one == 0)
        write_interval (self, entry->index, part);
      else
        write_sample (self, counters->pdata[entry->counter_plus_one - 1], entry->index);
    }
  return self->next < self->entries.len;
}
