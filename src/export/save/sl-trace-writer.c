#include "export/save/sl-trace-writer.h"

#include <glib/gi18n.h>

#include "export/save/sl-kept-lanes.h"
#include "export/save/sl-kernel-writer.h"
#include "export/save/sl-members.h"
#include "export/save/sl-model-writer.h"
#include "export/save/sl-rewritten-members.h"
#include "export/save/sl-saved-settings.h"
#include "export/save/sl-stack-writer.h"
#include "readers/databases/sl-gpu-database.h"
#include "readers/kernel/sl-kernel.h"
#include "readers/stacks/sl-stack-readers.h"
#include "readers/trace-event/sl-origin.h"
#include "readers/trace-event/sl-scanner.h"
#include "readers/trace-event/sl-trace-json.h"

typedef struct
{
  SlWriteSetup setup;
  const GPtrArray *parts;
  SlCompressor *compressor;
  SlRewriter *rewriter;
  SlModelWriter *model_writer; /* NULL until a document is not JSON */
  GHashTable *renamed;         /* the pids whose name and place are written anew */
  SlKeptLanes *kept_lanes;     /* NULL if the names of all lanes are kept */
  GArray *members;
  GString *out;
  gboolean is_object;
  gboolean has_events;
  gboolean has_kernel_text;
  gboolean has_new_stacks;

  /* The document and the event in hand. */
  const SlPart *part;
  gboolean renews_stacks;
  GString *text;
  guint64 source;          /* of the text's first byte */
  guint64 n_drawn_samples; /* of its "samples", and not yet met */
  SlEventEdit edit;
  GString *repaired;
} Writer;

/* Ends the last event, or all that comes before the first. */
static GString *
begin_event (gpointer data)
{
  Writer *self = data;

  if (self->has_events)
    return g_string_append_len (self->out, ",\n", 2);
  self->has_events = TRUE;
  if (self->parts->len == 1 && !self->has_new_stacks)
    sl_members_write (self->members, "", ",\n", self->out);
  return g_string_append (self->out, self->is_object ? "\"traceEvents\":[\n" : "[\n");
}

static gboolean
keeps_metadata (Writer *self, const SlEvent *event)
{
  g_autofree char *name = sl_json_dup_text (sl_event_get (event, SL_FIELD_NAME));
  const char *pid = sl_rewriter_read_pid (self->rewriter, self->part, event);

  if (g_str_has_prefix (name, "thread_"))
    return sl_kept_lanes_has_thread (self->kept_lanes, pid,
                                     sl_rewriter_read_tid (self->rewriter, self->part, event));
  if ((g_str_equal (name, "process_name") || g_str_equal (name, "process_sort_index")) &&
      g_hash_table_contains (self->renamed, pid))
    return FALSE;
  return !g_str_has_prefix (name, "process_") || sl_kept_lanes_has_process (self->kept_lanes, pid);
}

static gboolean
keeps_event (Writer *self, guint64 source)
{
  SlSlice text = self->edit.event->text;

  /* Damage can leave a number or word in front, and then the file would pass for a log. */
  if (!self->has_events && !self->is_object && !sl_json_is_object (text) &&
      !sl_json_is_array (text))
    return FALSE;
  if (self->part->placement.host != 0 &&
      (sl_event_get_phase (self->edit.event) == 'M' || sl_event_is_total (self->edit.event)))
    return FALSE;
  if (self->renews_stacks && sl_event_is_profile (self->edit.event))
    return FALSE;
  if (sl_event_get_phase (self->edit.event) == 'M')
    return keeps_metadata (self, self->edit.event);
  return self->setup.excerpt == NULL ||
         sl_excerpt_take (self->setup.excerpt, self->rewriter, self->part, source, &self->edit);
}

static void
write_event (Writer *self, const SlEvent *event, guint64 source)
{
  sl_event_edit_begin (&self->edit, event);
  if (!keeps_event (self, source))
    return;
  if (sl_rewriter_rewrite (self->rewriter, self->part, &self->edit))
    sl_event_edit_write (&self->edit, begin_event (self));
  else
    sl_problems_add (self->setup.warnings, self->part->document->name,
                     _ ("did not save an event whose time is too large to be moved"), NULL, 1);
}

static void
on_event (const SlEvent *event, gpointer data)
{
  Writer *self = data;
  guint64 source = self->source + (guint64) (event->written.data - self->text->str);
  SlEvent sound;

  if (G_UNLIKELY (event->lexer.flaw != SL_JSON_FLAW_NONE))
    {
      SlSlice text;

      sl_json_write_strict (g_string_truncate (self->repaired, 0), event->text);

      /* At the very end of the text, a word would look cut off. */
      text = sl_json_pad_string (g_string_append_c (self->repaired, '\n'));
      if (sl_event_parse (&sound, text.data, text.data + text.length) != SL_EVENT_OK)
        g_return_if_reached ();
      event = &sound;
    }
  write_event (self, event, source);
}

static void
warn_of_other_text (Writer *self, const SlDocument *document)
{
  sl_problems_add (
      self->setup.warnings, document->name,
      _ ("did not save another tracer’s text, because the kernel’s has its place in JSON"), NULL,
      1);
}

/* Beside new stacks or the frames of another document, undrawn samples would get false names. */
static gboolean
keeps_samples (Writer *self)
{
  if (self->part->n_listed_samples > 0)
    return !self->renews_stacks;
  return !self->has_new_stacks &&
         !sl_parts_have_other_member (self->parts, self->part, SL_FRAMES_KEY);
}

/* Its drawn entries are written anew, so only the others are lost. */
static void
leave_out_samples (Writer *self, SlSlice list)
{
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;
  guint64 n_undrawn = 0;

  for (sl_json_iter_init (&iter, list); sl_json_iter_next (&iter, &key, &value);)
    if (self->n_drawn_samples > 0)
      self->n_drawn_samples--;
    else
      n_undrawn++;
  if (n_undrawn > 0)
    sl_problems_add (self->setup.warnings, self->part->document->name,
                     _ ("did not save an entry of “samples” that is not drawn"), NULL, n_undrawn);
}

static void
on_member (SlSlice key, SlSlice value, gpointer data)
{
  Writer *self = data;
  g_autofree char *name = sl_json_dup_text (key);
  g_autoptr (GString) moved = g_string_new (NULL);

  if (g_str_equal (name, SL_SETTINGS_KEY) || self->part->placement.host != 0)
    return;
  if (g_str_equal (name, SL_SAMPLES_KEY) && sl_json_is_array (value) && !keeps_samples (self))
    {
      leave_out_samples (self, value);
      return;
    }
  if (self->part->is_cpu_profile && self->renews_stacks && sl_v8_is_member (name) &&
      !g_str_equal (name, SL_SAMPLES_KEY))
    return;
  if (self->has_kernel_text && g_str_equal (name, SL_SYSTEM_EVENTS_KEY))
    {
      if (!self->part->document->gave_kernel_text && sl_json_unquote (value).length > 0)
        warn_of_other_text (self, self->part->document);
      return;
    }
  if (sl_moved_member_write (self->rewriter, self->part, name, value, moved))
    value = sl_json_pad_string (moved);
  sl_members_add (self->members, self->part->document->name, key, value);
}

static gboolean
flush (Writer *self, GError **error)
{
  const SlPart *last = self->parts->pdata[self->parts->len - 1];
  gboolean written = sl_job_check (self->setup.job, error) &&
                     sl_compressor_write (self->compressor, self->out->str, self->out->len, error);

  sl_job_set_progress (self->setup.job,
                       (double) self->source / (double) (last->source + last->length));
  g_string_truncate (self->out, 0);
  return written;
}

/* JSON is rewritten and not made anew, so that it keeps what Spanlane does not draw. */
static gboolean
rewrite_part (Writer *self, const SlPart *part, GError **error)
{
  static const SlScanVisitor visitor = { .event = on_event, .member = on_member };
  guint n_blocks = sl_text_get_n_blocks (part->document->text);
  SlScanState state = { 0 };
  gsize retry_at = 0;

  self->part = part;
  self->source = part->source;
  self->renews_stacks = sl_stacks_are_written_anew (&self->setup, self->rewriter, part);
  self->n_drawn_samples = part->n_listed_samples;
  for (guint block = 0; block < n_blocks; block++)
    {
      gboolean last = block + 1 == n_blocks;
      gsize used;

      sl_text_append_block_to (part->document->text, block, self->text);
      if (self->text->len < retry_at && !last)
        continue;
      used = sl_scan (&state, sl_json_pad_string (self->text), last, &visitor, self);
      g_string_erase (self->text, 0, (gssize) used);
      self->source += used;

      /* Waiting for twice the text keeps a huge value from being scanned once for each block. */
      retry_at = 2 * self->text->len;
      if (!flush (self, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_json (const SlPart *part)
{
  return part->document->reader == &sl_reader_json;
}

static void
add_json_member (Writer *self, const SlDocument *document, const char *key, GString *value)
{
  g_autoptr (GString) quoted = g_string_new (NULL);

  sl_json_write_string (quoted, key, -1);
  sl_members_add (self->members, document->name, sl_json_pad_string (quoted),
                  sl_json_pad_string (value));
}

static void
add_member (Writer *self,
            const SlDocument *document,
            const char *key,
            const char *text,
            gssize length)
{

  g_autoptr (GString) value = g_string_new (NULL);

  sl_json_write_string (value, text, length);
  add_json_member (self, document, key, value);
}

/* What a document that is not JSON knows besides its events. */
static void
add_facts (Writer *self, const SlPart *part)
{
  g_autoptr (GString) origin = g_string_new (NULL);
  g_autoptr (GString) metadata = g_string_new (NULL);
  guint64 n_undrawn = 0;

  if (part->time_base.unit == SL_UNIT_NS)
    add_member (self, part->document, "displayTimeUnit", "ns", -1);
  if (part->has_origin && sl_part_is_gpu_database (part))
    add_json_member (self, part->document, sl_origin_write (part, origin), origin);
  if (part->has_clock_offset)
    add_json_member (self, part->document, sl_origin_write_clock_offset (part, metadata), metadata);
  for (gsize i = 0; i < part->undrawn.len; i++)
    n_undrawn += sl_vector_at (&part->undrawn, SlUndrawn, i).count;
  if (n_undrawn > 0)
    sl_problems_add (self->setup.warnings, part->document->name,
                     _ ("did not save an event that is not drawn"), NULL, n_undrawn);
}

static gboolean
write_part (Writer *self, const SlPart *part, GError **error)
{
  if (is_json (part))
    return rewrite_part (self, part, error);
  if (sl_part_is_kernel_text (part))
    return TRUE;
  if (self->model_writer == NULL)
    self->model_writer = sl_model_writer_new (self->setup.trace, part, self->rewriter,
                                              self->setup.excerpt, begin_event, self);
  while (sl_model_writer_step (self->model_writer, part, &self->source))
    if (!flush (self, error))
      return FALSE;
  add_facts (self, part);
  return TRUE;
}

/* The processes of a combined trace carry their file's name, and are ordered file by file. */
static void
write_processes (Writer *self)
{
  const GPtrArray *processes = sl_trace_get_processes (self->setup.trace);

  for (guint i = 0; i < processes->len; i++)
    {
      SlProcess *process = processes->pdata[i];

      g_hash_table_add (self->renamed, (gpointer) sl_process_get_id (process));
      if (!sl_kept_lanes_has_process (self->kept_lanes, sl_process_get_id (process)))
        continue;
      sl_write_process_name (process, begin_event (self));
      sl_write_process_place (process, i, begin_event (self));
    }
}

/* catapult keeps the text of other tracers, such as ftrace, under this key. */
static void
add_foreign_blocks (Writer *self, const SlDocument *document)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; document->foreign_blocks != NULL && i < document->foreign_blocks->len; i++)
    {
      gsize length;
      const char *bytes = g_bytes_get_data (document->foreign_blocks->pdata[i], &length);

      if (g_utf8_validate_len (bytes, length, NULL))
        g_string_append_len (text, bytes, (gssize) length);
      else
        sl_problems_add (self->setup.warnings, document->name,
                         _ ("did not save a block of binary data; only an HTML page can hold it"),
                         NULL, 1);
    }
  if (text->len > 0 && self->has_kernel_text)
    warn_of_other_text (self, document);
  else if (text->len > 0)
    add_member (self, document, SL_SYSTEM_EVENTS_KEY, text->str, (gssize) text->len);
}

static gboolean
has_foreign_blocks (Writer *self, const SlPart *part)
{
  return self->setup.holds_foreign_blocks && part->document->foreign_blocks != NULL;
}

/* The settings come first, because a reader needs the unit before it meets a time. */
static void
write_head (Writer *self)
{
  g_autoptr (GString) settings = g_string_new (NULL);

  sl_saved_settings_write (self->setup.trace, self->rewriter, self->setup.excerpt, settings);
  self->is_object = settings->len > 0;
  self->has_kernel_text = sl_kernel_writer_count_parts (self->parts) > 0;
  for (guint i = 0; i < self->parts->len; i++)
    {
      const SlPart *part = self->parts->pdata[i];

      self->has_new_stacks |= sl_stacks_are_written_anew (&self->setup, self->rewriter, part);
      self->is_object |= part->is_wrapped || !is_json (part) || self->has_new_stacks ||
                         has_foreign_blocks (self, part);
    }
  g_string_append (self->out, self->is_object ? "{" : "");
  if (settings->len > 0)
    g_string_append_printf (self->out, "\"%s\":%s,\n", SL_SETTINGS_KEY, settings->str);
  if (sl_parts_count_groups (self->parts) > 1)
    write_processes (self);
  sl_stacks_write_names (&self->setup, self->rewriter, begin_event, self);
}

static gboolean
write_kernel_text (Writer *self, GError **error)
{
  g_autoptr (SlKernelWriter) writer = sl_kernel_writer_new (&self->setup, self->rewriter);

  g_string_append (self->out, ",\n\"" SL_SYSTEM_EVENTS_KEY "\":\"");
  for (guint i = 0; i < self->parts->len; i++)
    {
      const SlPart *part = self->parts->pdata[i];

      for (guint step = 0; step < sl_kernel_writer_count_steps (part); step++)
        {
          sl_kernel_writer_step (writer, part, step, self->out);
          self->source = part->source + part->length / sl_kernel_writer_count_steps (part) * step;
          if (!flush (self, error))
            return FALSE;
        }
    }
  g_string_append_c (self->out, '"');
  return TRUE;
}

static void
add_stacks (Writer *self)
{
  const SlDocument *document = ((const SlPart *) self->parts->pdata[0])->document;
  g_autoptr (GString) samples = g_string_new (NULL);
  g_autoptr (GString) frames = g_string_new (NULL);

  sl_stacks_write (&self->setup, self->rewriter, samples, frames);
  add_json_member (self, document, SL_SAMPLES_KEY, samples);
  add_json_member (self, document, SL_FRAMES_KEY, frames);
  sl_members_favor_last (self->members, 2);
}

static gboolean
write_tail (Writer *self, GError **error)
{
  gboolean merges = self->parts->len > 1 || self->has_new_stacks;

  for (guint i = 0; i < self->parts->len; i++)
    if (has_foreign_blocks (self, self->parts->pdata[i]))
      {
        add_foreign_blocks (self, ((const SlPart *) self->parts->pdata[i])->document);
        merges = TRUE;
      }
  if (self->has_new_stacks)
    add_stacks (self);
  if (!self->has_events)
    begin_event (self);
  g_string_append (self->out, "\n]");
  if (self->has_kernel_text && !write_kernel_text (self, error))
    return FALSE;
  if (merges)
    sl_members_write_merged (self->members, self->setup.warnings, self->out);
  else
    sl_members_write (self->members, ",\n", "", self->out);
  g_string_append (self->out, self->is_object ? "}\n" : "\n");
  return TRUE;
}

static void
writer_clear (Writer *self)
{
  sl_compressor_free (self->compressor);
  g_clear_pointer (&self->model_writer, sl_model_writer_free);
  sl_rewriter_free (self->rewriter);
  g_hash_table_unref (self->renamed);
  g_clear_pointer (&self->kept_lanes, sl_kept_lanes_free);
  g_array_unref (self->members);
  g_string_free (self->out, TRUE);
  g_string_free (self->text, TRUE);
  g_string_free (self->repaired, TRUE);
  sl_event_edit_clear (&self->edit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

/* In one document, a producer that shows named but empty threads would show the others' too. */
static gboolean
would_show_silent_threads (const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    if (((const SlPart *) parts->pdata[i])->producer->shows_silent_threads)
      return sl_parts_count_groups (parts) > 1;
  return FALSE;
}

gboolean
sl_trace_write (const SlWriteSetup *setup, SlOutput *output, SlCompression encoding, GError **error)
{
  g_auto (Writer) self = {
    .setup = *setup,
    .parts = sl_trace_get_parts (setup->trace),
    .compressor = sl_compressor_new (output, encoding),
    .rewriter = sl_rewriter_new (setup->trace),
    .renamed = g_hash_table_new (g_str_hash, g_str_equal),
    .members = sl_members_new (),
    .out = g_string_new (NULL),
    .text = g_string_new (NULL),
    .repaired = g_string_new (NULL),
  };

  if (setup->scope.lanes != NULL || would_show_silent_threads (self.parts))
    self.kept_lanes = sl_kept_lanes_new (setup->trace, setup->scope.lanes);
  write_head (&self);
  for (guint i = 0; i < self.parts->len; i++)
    if (!write_part (&self, self.parts->pdata[i], error))
      return FALSE;
  return write_tail (&self, error) && flush (&self, error) &&
         sl_compressor_finish (self.compressor, error);
}
