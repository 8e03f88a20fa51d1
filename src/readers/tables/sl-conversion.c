#include "readers/tables/sl-conversion.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-strings.h"

#define EXCERPT_CHARACTERS 60
#define MAX_EXCERPT_SIZE 1024

void
sl_conversion_fail (SlConversion *self, int code, guint64 line, const char *format, ...)
{
  va_list arguments;

  if (self->error != NULL)
    return;
  va_start (arguments, format);
  self->error = g_error_new_valist (SL_ERROR, code, format, arguments);
  va_end (arguments);
  if (line > 0)
    g_prefix_error (&self->error, "%s:%" G_GUINT64_FORMAT ": ", self->document->name, line);
  else
    g_prefix_error (&self->error, "%s: ", self->document->name);
}

static char *
dup_shown (SlSlice excerpt)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < MIN (excerpt.length, MAX_EXCERPT_SIZE); i++)
    if (!sl_json_is_space (excerpt.data[i]))
      g_string_append_c (text, excerpt.data[i]);
    else if (i > 0 && !sl_json_is_space (excerpt.data[i - 1]))
      g_string_append_c (text, ' ');
  return text->len > 0 ? sl_shorten (text->str, EXCERPT_CHARACTERS) : NULL;
}

gboolean
sl_conversion_warn (SlConversion *self, guint64 line, SlSlice excerpt, const char *message)
{
  g_autofree char *shown = dup_shown (excerpt);

  sl_problems_add_loss (self->document->problems, self->document->name, message,
                        &(SlPlace){ .line = line, .excerpt = shown }, 1);
  return FALSE;
}

void
sl_conversion_note (SlConversion *self, guint64 line, SlSlice excerpt, const char *message)
{
  g_autofree char *shown = dup_shown (excerpt);

  sl_problems_add (self->document->problems, self->document->name, message,
                   &(SlPlace){ .line = line, .excerpt = shown }, 1);
}

static void
open_table (SlConversion *self)
{
  self->head = sl_format_find_table (self->format, self->input, self->options);
  if (self->head != NULL)
    self->reader = sl_table_reader_new (self->input, self->head->separator,
                                        self->document->problems, self->job);
  else
    sl_conversion_fail (self, SL_ERROR_NOT_A_TRACE, 0,
                        /* Translators: the second %s is the format's description. */
                        _ ("it does not have the form of “%s”. %s"), _ (self->format->title),
                        _ (self->format->description));
}

void
sl_conversion_begin (SlConversion *self,
                     SlInput *input,
                     const SlFormat *format,
                     const SlReadOptions *options,
                     SlJob *job)
{
  *self = (SlConversion){
    .format = format,
    .options = options,
    .input = input,
    .job = job,
    .memory_limit = sl_memory_get_limit (),
    .document = sl_document_new (sl_input_get_name (input)),
    .unit = options->time_base.unit != SL_UNIT_AUTO ? options->time_base.unit : format->unit,
  };
  if (format->starts_table != NULL)
    open_table (self);
}

static void
explain_emptiness (SlConversion *self)
{
  const SlProblems *problems = self->document->problems;
  g_autofree char *first = NULL;

  if (sl_problems_get_length (problems) > 0)
    first = sl_problem_to_string (sl_problems_get (problems, 0));
  sl_conversion_fail (self, SL_ERROR_INVALID, 0, "%s%s%s",
                      first != NULL ? _ ("there is nothing to show, because every row was skipped")
                                    : _ ("there is nothing to show: it has no rows with times"),
                      first != NULL ? "\n" : "", first != NULL ? first : "");
}

SlDocument *
sl_conversion_end (SlConversion *self, guint64 n_items, GError **error)
{
  sl_input_report (self->input, self->document->problems);
  if (n_items == 0)
    explain_emptiness (self);
  g_clear_pointer (&self->head, sl_table_head_free);
  g_clear_pointer (&self->reader, sl_table_reader_free);
  g_clear_pointer (&self->emitter, sl_emitter_free);
  if (self->error == NULL)
    return self->document;
  sl_document_unref (self->document);
  g_propagate_error (error, self->error);
  return NULL;
}

SlDocument *
sl_convert (SlInput *input,
            const SlFormat *format,
            const SlReadOptions *options,
            SlJob *job,
            GError **error)
{
  SlConversion self;
  SlEmitter *emitter;

  sl_conversion_begin (&self, input, format, options, job);
  if (self.error == NULL)
    format->convert (&self);
  emitter = sl_conversion_get_emitter (&self);
  if (self.error == NULL)
    sl_emitter_finish (emitter, self.unit == SL_UNIT_NS ? "ns" : NULL, &self.error);
  return sl_conversion_end (&self, sl_emitter_get_count (emitter), error);
}

SlEmitter *
sl_conversion_get_emitter (SlConversion *self)
{
  if (self->emitter == NULL)
    self->emitter = sl_emitter_new (self->document,
                                    self->unit == SL_UNIT_CYCLES ? SL_AXIS_CYCLES : SL_AXIS_TIME);
  return self->emitter;
}

gboolean
sl_conversion_is_running (SlConversion *self)
{
  return self->error == NULL && sl_job_check (self->job, &self->error) &&
         (self->emitter == NULL || sl_emitter_check (self->emitter, &self->error));
}

static void
note_use (SlConversion *self)
{
  guint64 n_made =
      self->n_held + (self->emitter != NULL ? sl_emitter_get_count (self->emitter) : 0);

  if (n_made != self->n_made)
    sl_table_reader_note_use (self->reader);
  self->n_made = n_made;
}

gboolean
sl_conversion_hold (SlConversion *self, guint64 memory)
{
  self->n_held++;
  return self->error == NULL &&
         sl_memory_check (memory, self->memory_limit, self->document->name, &self->error);
}

const SlRow *
sl_conversion_next_row (SlConversion *self)
{
  const SlRow *row;

  if (!sl_conversion_is_running (self) || self->document->is_partial)
    return NULL;
  note_use (self);
  while ((row = sl_table_reader_next (self->reader, &self->error)) != NULL &&
         row->line < sl_table_head_get (self->head, 0)->line)
    if (sl_row_looks_like_data (row))
      sl_conversion_warn (self, row->line, row->raw,
                          _ ("skipped a row with numbers above the start of the table"));
  self->document->is_partial =
      row != NULL && self->options->max_rows > 0 && self->n_rows >= self->options->max_rows;
  self->n_rows++;
  return self->document->is_partial ? NULL : row;
}

SlRow *
sl_conversion_take_header (SlConversion *self)
{
  const SlRow *row = sl_conversion_next_row (self);

  return row != NULL ? sl_row_copy (row) : NULL;
}
