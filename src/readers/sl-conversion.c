#include "readers/sl-conversion.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "base/sl-strings.h"

#define EXCERPT_CHARACTERS 60
#define MAX_EXCERPT_SIZE 1024

typedef struct
{
  const SlFormat *format;
  SlReadOptions options;
  SlTableHead *head;
} Setup;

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
    g_prefix_error (&self->error, "%s:%" G_GUINT64_FORMAT ": ", self->name, line);
  else
    g_prefix_error (&self->error, "%s: ", self->name);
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

  sl_problems_add_loss (self->problems, self->name, message,
                        &(SlPlace){ .line = line, .excerpt = shown }, 1);
  return FALSE;
}

void
sl_conversion_note (SlConversion *self, guint64 line, SlSlice excerpt, const char *message)
{
  g_autofree char *shown = dup_shown (excerpt);

  sl_problems_add (self->problems, self->name, message,
                   &(SlPlace){ .line = line, .excerpt = shown }, 1);
}

void
sl_conversion_begin (SlConversion *self,
                     SlDocument *document,
                     SlInput *input,
                     SlUnit unit,
                     SlJob *job)
{
  const Setup *setup = document->setup.data;

  *self = (SlConversion){
    .format = setup->format,
    .options = &setup->options,
    .name = document->name,
    .input = input,
    .job = job,
    .unit = unit != SL_UNIT_AUTO ? unit : setup->format->unit,
    .is_unit_chosen = unit != SL_UNIT_AUTO,
    .problems = sl_problems_new (),
    .head = setup->head,
    .memory_limit = sl_memory_get_limit (),
  };
  if (self->head != NULL)
    self->reader = sl_table_reader_new (input, self->head->separator, self->problems, job);
}

static void
explain_emptiness (SlConversion *self)
{
  const SlProblems *problems = self->problems;
  g_autofree char *first = NULL;

  sl_input_report (self->input, self->problems);
  if (sl_problems_get_length (problems) > 0)
    first = sl_problem_to_string (sl_problems_get (problems, 0));
  sl_conversion_fail (self, SL_ERROR_INVALID, 0, "%s%s%s",
                      first != NULL ? _ ("there is nothing to show, because every row was skipped")
                                    : _ ("there is nothing to show: it has no rows with times"),
                      first != NULL ? "\n" : "", first != NULL ? first : "");
}

gboolean
sl_conversion_end (SlConversion *self, guint64 n_items, GError **error)
{
  if (n_items == 0)
    explain_emptiness (self);
  g_clear_pointer (&self->reader, sl_table_reader_free);
  sl_problems_free (self->problems);
  if (self->error != NULL)
    g_propagate_error (error, self->error);
  return self->error == NULL;
}

static gboolean
read_document (const SlReading *reading, GError **error)
{
  SlPart *part = reading->part;
  g_autoptr (SlEmitter) emitter = sl_emitter_new (reading);
  SlConversion self;

  sl_input_keep (reading->input, reading->kept_text);
  sl_conversion_begin (&self, part->document, reading->input, part->placement.time_base.unit,
                       reading->job);
  self.emitter = emitter;
  self.format->convert (&self);
  part->layout = self.layout;
  if (self.is_partial)
    part->document->is_partial = TRUE;
  if (self.error == NULL)
    sl_emitter_finish (emitter, self.unit, self.problems, &self.error);
  return sl_conversion_end (&self, sl_emitter_get_count (emitter), error);
}

static void
visit_arguments (SlLookup *lookup)
{
  const Setup *setup = lookup->part->document->setup.data;

  if (setup->format->visit_arguments != NULL)
    setup->format->visit_arguments (lookup);
}

static void
setup_free (gpointer data)
{
  Setup *setup = data;

  g_clear_pointer (&setup->head, sl_table_head_free);
  sl_read_options_clear (&setup->options);
  g_free (setup);
}

SlDocument *
sl_converted_document_new (SlInput *input,
                           const SlFormat *format,
                           const SlReadOptions *options,
                           GError **error)
{
  static const SlReader reader = { read_document, .visit_arguments = visit_arguments };
  g_autoptr (SlDocument) document = sl_document_new (sl_input_get_name (input), &reader);
  Setup *setup = g_new0 (Setup, 1);

  document->setup = (SlReaderData){ setup, setup_free };
  setup->format = format;
  sl_read_options_copy (&setup->options, options);
  setup->options.time_base = (SlTimeBase){ 0 };
  if (format->starts_table == NULL ||
      (setup->head = sl_format_find_table (format, input, &setup->options)) != NULL)
    return g_steal_pointer (&document);
  g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE,
               /* Translators: the second %s is the format's description. */
               _ ("it does not have the form of “%s”. %s"), _ (format->title),
               _ (format->description));
  g_prefix_error (error, "%s: ", document->name);
  return NULL;
}

typedef struct
{
  SlTableReader *reader;
  SlRow *row;
} Splitting;

static gboolean
split_row (SlSlice text, gboolean is_all, gpointer data)
{
  Splitting *splitting = data;

  splitting->row = sl_table_reader_split (splitting->reader, text, is_all);
  return splitting->row != NULL;
}

void
sl_conversion_visit_row (SlLookup *lookup, guint64 offset, SlRowVisitor visit)
{
  const SlTableHead *head = ((const Setup *) lookup->part->document->setup.data)->head;
  g_autoptr (SlTableReader) reader = sl_table_reader_new (NULL, head->separator, NULL, NULL);
  Splitting splitting = { reader, NULL };

  if (sl_lookup_parse (lookup, offset, split_row, &splitting))
    visit (lookup, head, splitting.row);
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
         sl_memory_check (memory, self->memory_limit, self->name, &self->error);
}

SlRow *
sl_conversion_next_row (SlConversion *self)
{
  SlRow *row;

  if (!sl_conversion_is_running (self) || self->is_partial)
    return NULL;
  note_use (self);
  while ((row = sl_table_reader_next (self->reader, &self->error)) != NULL &&
         row->line < sl_table_head_get (self->head, 0)->line)
    if (sl_row_looks_like_data (row))
      sl_conversion_warn (self, row->line, row->raw,
                          _ ("skipped a row with numbers above the start of the table"));
  self->is_partial =
      row != NULL && self->options->max_rows > 0 && self->n_rows >= self->options->max_rows;
  self->n_rows++;
  return self->is_partial ? NULL : row;
}

SlRow *
sl_conversion_take_header (SlConversion *self)
{
  const SlRow *row = sl_conversion_next_row (self);

  return row != NULL ? sl_row_copy (row) : NULL;
}
