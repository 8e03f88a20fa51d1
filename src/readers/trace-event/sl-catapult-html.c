#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "readers/sl-format.h"

/* Each trace in a page is a block: an opening line, base64 on any number of lines, and </script>.
 * The viewer's code holds the opening text too, but never as a whole line. */

#define READ_SIZE ((gsize) 256 << 10)
#define MAX_OPENING_SIZE 128
#define OPENING "<script id=\"viewer-data\" type="

typedef struct
{
  SlLoader *loader;
  SlInput *input;
  const SlPlacement *placement;
  guint64 memory_limit;
  SlDocument *first;
  SlProblems *problems;
  GPtrArray *foreign_blocks;
  guint64 foreign_size;

  guint64 line;
  char previous;
  GString *line_start;

  GString *block; /* NULL outside one */
  guint64 block_line;
  int base64_state;
  guint base64_rest;
} Page;

static gboolean
matches (SlSlice head)
{
  static const char *const starts[] = { "<!doctype html", "<html", "<head", "<script", "<!--" };
  const char *first = sl_json_skip_space (head.data);

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_ascii_strncasecmp (first, starts[i], strlen (starts[i])) == 0)
      return TRUE;
  return strstr (head.data, "\n" OPENING) != NULL;
}

static void
warn (Page *self, const char *message)
{
  sl_problems_add (self->problems, sl_input_get_name (self->input), message,
                   &(SlPlace){ .line = self->block_line }, 1);
}

static gboolean
keep_foreign_block (Page *self, SlInput *input, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (!sl_input_read_all (input, text,
                          self->memory_limit - MIN (self->foreign_size, self->memory_limit),
                          sl_loader_get_job (self->loader), error))
    return FALSE;
  sl_input_report (input, self->problems);
  if (text->len == 0)
    return TRUE;
  self->foreign_size += text->allocated_len;
  g_ptr_array_add (self->foreign_blocks, g_string_free_to_bytes (g_steal_pointer (&text)));
  warn (self, _ ("this block is not JSON and is not shown; it is kept when saving as HTML"));
  return TRUE;
}

static gboolean
end_block (Page *self, GError **error)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (g_steal_pointer (&self->block));
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  g_autoptr (SlInput) input =
      sl_input_new (stream, g_bytes_get_size (bytes), sl_input_get_name (self->input), NULL,
                    sl_loader_get_job (self->loader), error);
  SlPart *part;

  if (input == NULL)
    return FALSE;
  if (!sl_format_json.matches (sl_input_get_head (input)))
    return keep_foreign_block (self, input, error);
  part = sl_loader_add_json (self->loader, input, self->placement, error);
  if (part != NULL && self->first == NULL)
    self->first = part->document;
  return part != NULL;
}

static void
decode_base64 (Page *self, const char *text, gsize length)
{
  gsize kept = self->block->len;

  g_string_set_size (self->block, kept + length / 4 * 3 + 3);
  g_string_truncate (self->block,
                     kept + g_base64_decode_step (text, length, (guchar *) self->block->str + kept,
                                                  &self->base64_state, &self->base64_rest));
}

static void
end_line (Page *self)
{
  const char *text = g_strchomp (self->line_start->str);

  if (self->line_start->len < MAX_OPENING_SIZE &&
      (g_str_equal (text, OPENING "\"application/json\">") ||
       g_str_equal (text, OPENING "\"text/plain\">")))
    {
      self->block = g_string_new (NULL);
      self->block_line = self->line;
      self->base64_state = 0;
      self->base64_rest = 0;
    }
  g_string_truncate (self->line_start, 0);
}

static void
count_line (Page *self, char byte)
{
  self->line += byte == '\r' || (byte == '\n' && self->previous != '\r');
  self->previous = byte;
}

/* These return where they stopped. */

static const char *
read_markup (Page *self, const char *p, const char *end)
{
  for (; p < end && self->block == NULL; count_line (self, *p++))
    if (*p == '\n' || *p == '\r')
      end_line (self);
    else if (self->line_start->len < MAX_OPENING_SIZE)
      g_string_append_c (self->line_start, *p);
  return p;
}

static const char *
read_base64 (Page *self, const char *start, const char *end)
{
  const char *p = start;

  while (p < end && *p != '<')
    count_line (self, *p++);
  decode_base64 (self, start, (gsize) (p - start));
  return p;
}

static gboolean
read_text (Page *self, const char *p, const char *end, GError **error)
{
  while ((p = read_markup (self, p, end)) < end)
    {
      p = read_base64 (self, p, end);
      if (!sl_memory_check (self->block->len, self->memory_limit, sl_input_get_name (self->input),
                            error) ||
          (p < end && !end_block (self, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_page (Page *self, GError **error)
{
  g_autofree char *buffer = g_malloc (READ_SIZE);
  gsize count = READ_SIZE;

  while (count == READ_SIZE)
    if (!sl_input_read (self->input, buffer, READ_SIZE, &count, sl_loader_get_job (self->loader),
                        error) ||
        !read_text (self, buffer, buffer + count, error))
      return FALSE;
  sl_input_report (self->input, self->problems);
  if (self->block == NULL)
    return TRUE;
  sl_problems_add_loss (self->problems, sl_input_get_name (self->input),
                        _ ("the page is cut off in this block; read it as far as it goes"),
                        &(SlPlace){ .line = self->block_line }, 1);
  return end_block (self, error);
}

static gboolean
hand_over (Page *self, GError **error)
{
  if (self->first == NULL)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE,
                   self->block_line == 0
                       ? _ ("%s: this HTML page holds no trace: it has no viewer-data block")
                       : _ ("%s: no block of this page holds trace JSON; they are of another kind, "
                            "or cut off"),
                   sl_input_get_name (self->input));
      return FALSE;
    }
  sl_problems_add_all (self->first->problems, self->problems, 0, 0);
  if (self->foreign_blocks->len > 0)
    self->first->foreign_blocks = g_ptr_array_ref (self->foreign_blocks);
  return TRUE;
}

static gboolean
open_page (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  g_autoptr (SlProblems) problems = sl_problems_new ();
  g_autoptr (GPtrArray) foreign_blocks =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GString) line_start = g_string_new (NULL);
  Page self = {
    .loader = loader,
    .input = input,
    .placement = placement,
    .memory_limit = sl_memory_get_limit () / 2,
    .problems = problems,
    .foreign_blocks = foreign_blocks,
    .line = 1,
    .line_start = line_start,
  };
  gboolean succeeded = read_page (&self, error) && hand_over (&self, error);

  if (self.block != NULL)
    g_string_free (self.block, TRUE);
  return succeeded;
}

const SlFormat sl_format_catapult_html = {
  .id = "html",
  .title = N_ ("Catapult HTML"),
  .description = N_ ("A page with traces inside, from trace2html or from Spanlane."),
  .matches = matches,
  .open = open_page,
};
