#include "export/save/sl-stack-writer.h"

#include "model/sl-stacks.h"
#include "readers/stacks/sl-stack-readers.h"
#include "readers/trace-event/sl-trace-json.h"

#define UNSEEN 0

typedef struct
{
  const SlWriteSetup *setup;
  SlRewriter *rewriter;
  const SlSpan *spans;
  SlInterner *frames;
  GString *frames_out;

  guint32 *numbers; /* by item, from the first state on: its frame's, plus one */
} Writer;

static gboolean
is_plain_json (const SlPart *part)
{
  return part->document->reader == &sl_reader_json && !part->is_cpu_profile;
}

/* Merged as they stand, the lists of two blocks of a page would take each other's frames. */
static gboolean
has_rival (const GPtrArray *parts, const SlPart *part)
{
  return sl_parts_have_other_member (parts, part, SL_SAMPLES_KEY) ||
         sl_parts_have_other_member (parts, part, SL_FRAMES_KEY);
}

gboolean
sl_stacks_are_written_anew (const SlWriteSetup *setup, SlRewriter *rewriter, const SlPart *part)
{
  const GPtrArray *parts = sl_trace_get_parts (setup->trace);

  return part->has_stacks && (!is_plain_json (part) || setup->excerpt != NULL ||
                              sl_rewriter_changes_times (rewriter, part) ||
                              sl_parts_count_groups (parts) > 1 || has_rival (parts, part));
}

static const SlStackSample *
find_samples (const SlWriteSetup *setup, SlThread *thread, gsize *count)
{
  *count = 0;
  return sl_lane_set_has (setup->scope.lanes, thread)
             ? sl_thread_find_reaching_stack_samples (thread, setup->scope.range, count)
             : NULL;
}

void
sl_stacks_write_names (const SlWriteSetup *setup,
                       SlRewriter *rewriter,
                       SlEventStart start_event,
                       gpointer data)
{
  const GPtrArray *threads = sl_trace_get_threads (setup->trace);
  const GPtrArray *parts = sl_trace_get_parts (setup->trace);
  SlProcess *named = NULL;

  for (guint i = 0; i < threads->len; i++)
    {
      SlThread *thread = threads->pdata[i];
      SlProcess *process = sl_thread_get_process (thread);
      gsize count;
      const SlStackSample *samples = find_samples (setup, thread, &count);

      if (samples == NULL || is_plain_json (sl_parts_find (parts, samples->source)))
        continue;
      if (process != named && sl_parts_count_groups (parts) == 1)
        sl_write_process_name (named = process, start_event (data));
      sl_write_thread_name (process,
                            sl_rewriter_move_tid (rewriter, process, sl_thread_get_id (thread)),
                            sl_thread_get_own_name (thread), start_event (data));
    }
}

static guint32 *
get_number (Writer *self, SlItem item)
{
  return &self->numbers[item - sl_trace_get_first_state (self->setup->trace)];
}

static void
write_frame (Writer *self, SlItem item)
{
  SlTrace *trace = self->setup->trace;
  const SlSpan *span = &self->spans[item];
  guint32 caller = span->parent != SL_NO_ITEM ? *get_number (self, span->parent) : UNSEEN;
  const guint32 key[] = { caller, span->name, sl_trace_get_traits (trace, span->traits)->category };
  guint32 n_known = sl_interner_get_count (self->frames);
  guint32 number = *get_number (self, item) =
      sl_interner_add (self->frames, key, sizeof key)->id + 1;
  GString *out = self->frames_out;

  if (number <= n_known)
    return;
  sl_rewriter_write_new_frame (self->rewriter, number,
                               g_string_append (out, n_known > 0 ? ",\"" : "\""));
  sl_json_write_string (g_string_append (out, "\":{\"name\":"),
                        sl_trace_get_string (trace, span->name), -1);
  sl_json_write_string (g_string_append (out, ",\"category\":"),
                        sl_trace_get_category (trace, span), -1);
  if (caller != UNSEEN)
    sl_rewriter_write_new_frame (self->rewriter, caller, g_string_append (out, ",\"parent\":"));
  g_string_append_c (out, '}');
}

static void
write_sample (Writer *self, SlThread *thread, const SlStackSample *sample, GString *out)
{
  const char *event = sl_thread_get_sampled_event (thread);
  SlItem unseen[SL_MAX_STACK_DEPTH];
  guint count = 0;

  for (SlItem item = sample->leaf; item != SL_NO_ITEM && *get_number (self, item) == UNSEEN;
       item = self->spans[item].parent)
    unseen[count++] = item;
  while (count > 0)
    write_frame (self, unseen[--count]);
  sl_json_write_string (g_string_append (out, out->len > 1 ? ",{\"name\":" : "{\"name\":"),
                        event != NULL ? event : "", -1);
  sl_id_text_write_json (g_string_append (out, ",\"pid\":"),
                         sl_process_get_id (sl_thread_get_process (thread)));
  sl_id_text_write_json (g_string_append (out, ",\"tid\":"),
                         sl_rewriter_move_tid (self->rewriter, sl_thread_get_process (thread),
                                               sl_thread_get_id (thread)));
  sl_rewriter_write_time (self->rewriter, sample->time.start, g_string_append (out, ",\"ts\":"));
  sl_rewriter_write_length (self->rewriter, sample->time, g_string_append (out, ",\"dur\":"));
  sl_json_write_double (g_string_append (out, ",\"weight\":"), sample->weight);
  sl_rewriter_write_new_frame (self->rewriter, *get_number (self, sample->leaf),
                               g_string_append (out, ",\"sf\":"));
  g_string_append_c (out, '}');
}

void
sl_stacks_write (const SlWriteSetup *setup, SlRewriter *rewriter, GString *samples, GString *frames)
{
  SlTrace *trace = setup->trace;
  const GPtrArray *threads = sl_trace_get_threads (trace);
  g_autoptr (SlInterner) known = sl_interner_new_unshared ();
  g_autofree guint32 *numbers =
      g_new0 (guint32, sl_trace_get_n_items (trace) - sl_trace_get_first_state (trace) + 1);
  Writer self = { setup, rewriter, sl_trace_get_spans (trace), known, frames, numbers };

  g_string_append_c (samples, '[');
  g_string_append_c (frames, '{');
  for (guint i = 0; i < threads->len && !sl_job_is_cancelled (setup->job); i++)
    {
      gsize count;
      const SlStackSample *all = find_samples (setup, threads->pdata[i], &count);

      for (gsize k = 0; k < count; k++)
        if (sl_stacks_are_written_anew (setup, rewriter,
                                        sl_parts_find (sl_trace_get_parts (trace), all[k].source)))
          write_sample (&self, threads->pdata[i], &all[k], samples);
    }
  g_string_append_c (samples, ']');
  g_string_append_c (frames, '}');
}
