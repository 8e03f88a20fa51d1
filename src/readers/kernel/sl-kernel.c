#include "readers/kernel/sl-kernel.h"

#include <glib/gi18n.h>

#include "readers/kernel/sl-cursor.h"
#include "readers/kernel/sl-kernel-block.h"
#include "readers/sl-emitter.h"
#include "readers/sl-format.h"

#define MAX_LINES_TRIED 20

static gboolean
read_document (const SlReading *reading, GError **error)
{
  SlPart *part = reading->part;

  /* Its times are seconds, whatever the unit of the JSON beside it. */
  part->placement.time_base = (SlTimeBase){ 0 };
  part->stored.unit = SL_UNIT_S;
  part->scale = sl_unit_get_scale (SL_UNIT_S);
  return sl_kernel_pipeline_run (reading, *(const guint64 *) part->document->setup.data, error);
}

static gboolean
parse_line (SlSlice text, gboolean is_all, gpointer line)
{
  if (!is_all && memchr (text.data, '\n', text.length) == NULL)
    return FALSE;
  sl_kernel_line_parse (line, sl_take_line (&text));
  return TRUE;
}

static void
give (SlLookup *lookup, SlSlice key, SlSlice value)
{
  g_autofree char *name = g_utf8_make_valid (key.data, (gssize) key.length);
  g_autofree char *text = g_utf8_make_valid (value.data, (gssize) value.length);

  sl_lookup_give (lookup, sl_slice_of (name),
                  sl_json_is_number (value.data, value.length) ? SL_ARGUMENT_LITERAL
                                                               : SL_ARGUMENT_TEXT,
                  sl_slice_of (text));
}

/* The length of the key in "key=" at the start of @text, or 0. */
static gsize
measure_key (SlSlice text)
{
  gsize length = 0;

  while (length < text.length && (g_ascii_isalnum (text.data[length]) || text.data[length] == '_'))
    length++;
  return length < text.length && text.data[length] == '=' ? length : 0;
}

/* A value, which may hold spaces, runs to the next key. What comes before the first is a message.
 */
static void
give_fields (SlLookup *lookup, SlSlice text)
{
  while (text.length > 0)
    {
      SlSlice key = { text.data, measure_key (text) };
      SlSlice value;

      sl_cursor_advance (&text, key.length + (key.length > 0));
      value.data = text.data;
      do
        {
          sl_cursor_take_word (&text);
          value.length = (gsize) (text.data - value.data);
          sl_cursor_skip_spaces (&text);
        }
      while (text.length > 0 && measure_key (text) == 0);
      give (lookup, key.length > 0 ? key : sl_slice_of ("message"), value);
    }
}

void
sl_kernel_line_visit_marker (const SlKernelLine *line, SlLookup *lookup)
{
  if (line->kind == SL_LINE_COUNTER || line->kind == SL_LINE_CPU_COUNTER)
    give (lookup, sl_slice_of (SL_EMITTED_SERIES), line->amount);
  if (line->kind == SL_LINE_ASYNC_BEGIN)
    give (lookup, sl_slice_of ("cookie"), line->amount);
  if ((line->kind == SL_LINE_ASYNC_BEGIN || line->kind == SL_LINE_INSTANT) &&
      line->track.length > 0)
    give (lookup, sl_slice_of ("track"), line->track);
}

static void
visit_arguments (SlLookup *lookup)
{
  SlKernelLine line;

  if (!sl_lookup_parse (lookup, lookup->offset, parse_line, &line))
    return;
  sl_kernel_line_visit_marker (&line, lookup);
  if (line.kind != SL_LINE_OTHER)
    return;
  give_fields (lookup, line.details);
  give (lookup, sl_slice_of ("common_comm"), line.task.name);
  give (lookup, sl_slice_of ("common_pid"), line.task.tid.text);
}

static gboolean
read_fact (SlLookup *lookup, SlEventFact fact, GString *out)
{
  SlKernelLine line;

  if (fact != SL_FACT_TID || !sl_lookup_parse (lookup, lookup->offset, parse_line, &line) ||
      line.kind < SL_LINE_SWITCH)
    return FALSE;
  g_string_append_printf (out, "%u", line.task.tid.value);
  return TRUE;
}

static const SlReader reader = { read_document, visit_arguments, .read_fact = read_fact };

gboolean
sl_part_is_kernel_text (const SlPart *part)
{
  return part->document->reader == &reader;
}

/* In a JSON string, all that comes before such a line would pass for the task's name. */
static SlLineKind
classify (SlSlice text)
{
  SlKernelLine line;

  sl_kernel_line_parse (&line, text);
  if (line.kind >= SL_LINE_SWITCH &&
      memchr (line.task.name.data, '"', line.task.name.length) != NULL)
    return SL_LINE_BAD;
  return line.kind;
}

/* A marker's text does not count. */
static gboolean
holds_json_event (SlSlice text)
{
  while (text.length > 0)
    {
      SlSlice line = sl_take_line (&text);

      if (sl_json_shows_key (line, "\"ph\"") && classify (line) == SL_LINE_BAD)
        return TRUE;
    }
  return FALSE;
}

gboolean
sl_kernel_text_matches (SlSlice head)
{
  const char *first = sl_json_skip_space (head.data);

  for (guint n_tried = 0; *first != '{' && head.length > 0 && n_tried < MAX_LINES_TRIED;)
    {
      SlSlice text = sl_take_line (&head);
      SlLineKind kind = classify (text);

      if (sl_cursor_take (&text, "# tracer: "))
        return TRUE;

      /* A program's log may quote such a line before its JSON. */
      if (kind >= SL_LINE_SWITCH)
        return !holds_json_event (head);
      n_tried += kind == SL_LINE_BAD;
    }
  return FALSE;
}

SlPart *
sl_loader_add_kernel_text (SlLoader *loader,
                           SlInput *input,
                           guint64 first_line,
                           const SlPlacement *placement,
                           GError **error)
{
  g_autoptr (SlDocument) document = sl_document_new (sl_input_get_name (input), &reader);

  document->setup = (SlReaderData){ g_memdup2 (&first_line, sizeof first_line), g_free };
  return sl_loader_add_input (loader, document, input, placement, error);
}

gboolean
sl_loader_add_system_events (SlLoader *loader,
                             SlPart *part,
                             const SlPlacement *placement,
                             GError **error)
{
  SlSlice value = sl_part_get_member (part, SL_SYSTEM_EVENTS_KEY);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (SlInput) input = NULL;

  if (!sl_json_is_string (value))
    return TRUE;
  sl_json_decode (value, text);
  sl_part_drop_member (part, SL_SYSTEM_EVENTS_KEY);
  if (!sl_kernel_text_matches ((SlSlice){ text->str, text->len }))
    return TRUE;
  part->document->gave_kernel_text = TRUE;
  stream = g_memory_input_stream_new_from_data (text->str, (gssize) text->len, NULL);
  input = sl_input_new (stream, text->len, part->document->name, NULL, sl_loader_get_job (loader),
                        error);
  return input != NULL && sl_loader_add_kernel_text (loader, input, 1, placement, error) != NULL;
}

static gboolean
open_text (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  return sl_loader_add_kernel_text (loader, input, 1, placement, error) != NULL;
}

const SlFormat sl_format_kernel = {
  .id = "ftrace",
  .is_of_lines = TRUE,
  .title = N_ ("Kernel Trace"),
  .description = N_ ("The text that ftrace, atrace and “trace-cmd report” write."),
  .matches = sl_kernel_text_matches,
  .open = open_text,
};
