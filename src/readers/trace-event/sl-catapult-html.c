#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "readers/sl-format.h"
#include "readers/trace-event/sl-page-blocks.h"

/* Each trace in a page is a block: an opening line, any number of lines, and </script>. The
 * viewer's code holds the opening text too, but never as a whole line. */

#define READ_SIZE ((gsize) 256 << 10)
#define MAX_OPENING_SIZE 128
#define OPENING "<script id=\"viewer-data\" type="
#define CLOSING "</script>"

typedef enum
{
  BASE64,
  PLAIN,
  SCRIPT, /* a JavaScript string, in pages of 2012 */
} Form;

typedef struct
{
  SlInput *input;
  SlPageBlocks *blocks;

  guint64 line;
  char previous;
  GString *line_start;

  GString *block; /* NULL outside one */
  Form form;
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

/* Each line ends in an escaped newline and a backslash. */
static void
unquote_script (GString *text)
{
  const char *p = text->str;
  char *out = text->str;

  for (const char *end = p + text->len; p < end; p++)
    if (*p == '"' && p[1] == ';' && (p[2] == '\0' || g_ascii_isspace (p[2])))
      break;
    else if (*p == '\\' && p[1] == 'n' && (p[2] == '\\' || p[2] == '"'))
      {
        *out++ = '\n';
        p += p[2] == '"' ? 1 : 2 + strspn (p + 3, "\r\n");
      }
    else
      *out++ = *p;
  g_string_truncate (text, (gsize) (out - text->str));
}

static gboolean
end_block (Page *self, GError **error)
{
  if (self->form == SCRIPT)
    unquote_script (self->block);
  return sl_page_blocks_add (self->blocks, g_steal_pointer (&self->block), self->block_line,
                             self->form != BASE64, error);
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
  static const struct
  {
    const char *line;
    Form form;
  } openings[] = {
    { OPENING "\"application/json\">", BASE64 },
    { OPENING "\"text/plain\">", BASE64 },
    { "<script class=\"trace-data\" type=\"application/text\">", PLAIN },
    { "var linuxPerfData = \"\\", SCRIPT },
  };
  const char *text = g_strchomp (self->line_start->str);

  for (gsize i = 0; i < G_N_ELEMENTS (openings) && self->line_start->len < MAX_OPENING_SIZE; i++)
    if (g_str_equal (text + (openings[i].form != BASE64 ? strspn (text, " \t") : 0),
                     openings[i].line))
      {
        self->block = g_string_new (NULL);
        self->form = openings[i].form;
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

/* It stops on the closing tag's last byte. */
static const char *
read_plain (Page *self, const char *p, const char *end)
{
  GString *block = self->block;

  for (; p < end; count_line (self, *p++))
    {
      if (block->len > 0 || *p != '\n' || self->previous != '\r')
        g_string_append_c (block, *p);
      if (*p == '>' && block->len >= strlen (CLOSING) &&
          g_str_equal (block->str + block->len - strlen (CLOSING), CLOSING))
        {
          g_string_truncate (block, block->len - strlen (CLOSING));
          break;
        }
    }
  return p;
}

static gboolean
read_text (Page *self, const char *p, const char *end, GError **error)
{
  while ((p = read_markup (self, p, end)) < end)
    {
      p = (self->form == BASE64 ? read_base64 : read_plain) (self, p, end);
      if (!sl_memory_check (self->block->len, self->blocks->memory_limit,
                            sl_input_get_name (self->input), error) ||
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
    if (!sl_input_read (self->input, buffer, READ_SIZE, &count,
                        sl_loader_get_job (self->blocks->loader), error) ||
        !read_text (self, buffer, buffer + count, error))
      return FALSE;
  sl_input_report (self->input, self->blocks->problems);
  if (self->block == NULL)
    return TRUE;
  sl_problems_add_loss (self->blocks->problems, sl_input_get_name (self->input),
                        _ ("the page is cut off in this block; read it as far as it goes"),
                        &(SlPlace){ .line = self->block_line }, 1);
  return end_block (self, error);
}

static gboolean
check_has_trace (const Page *self, GError **error)
{
  if (self->blocks->first == NULL)
    g_set_error (error, SL_ERROR, SL_ERROR_NOT_A_TRACE,
                 self->block_line == 0
                     ? _ ("%s: this HTML page holds no trace: it has no viewer-data block")
                     : _ ("%s: no block of this page holds trace JSON; they are of another kind, "
                          "or cut off"),
                 sl_input_get_name (self->input));
  return self->blocks->first != NULL;
}

static gboolean
open_page (SlLoader *loader, SlInput *input, const SlPlacement *placement, GError **error)
{
  g_auto (SlPageBlocks) blocks = sl_page_blocks_new (loader, sl_input_get_name (input), placement);
  g_autoptr (GString) line_start = g_string_new (NULL);
  Page self = { input, &blocks, .line = 1, .line_start = line_start };
  gboolean succeeded = read_page (&self, error) && sl_page_blocks_finish (&blocks, error) &&
                       check_has_trace (&self, error);

  if (self.block != NULL)
    g_string_free (self.block, TRUE);
  return succeeded;
}

const SlFormat sl_format_catapult_html = {
  .id = "html",
  .title = N_ ("Catapult HTML"),
  .description = N_ ("A page with traces inside, from systrace, trace2html or Spanlane."),
  .matches = matches,
  .open = open_page,
};
