#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-memory.h"
#include "formats/sl-conversion.h"

/* { "hart_0": [ { "label": ..., "tstart": ..., "tend": ..., "attrs": {...} }, ... ], ... } */

typedef struct
{
  SlConversion *conversion;
  SlJsonLexer lexer;
  const char *counted; /* `line` is the line of this byte */
  guint64 line;
  const char *unread; /* the start of what is being read */
  gboolean is_in_list;
  SlEmittedId tid; /* of that list */
} Roi;

static const char *
skip_comments (const char *p)
{
  while (g_str_has_prefix (p = sl_json_skip_space (p), "//"))
    p += strcspn (p, "\r\n");
  return p;
}

static gboolean
is_region (SlSlice entry)
{
  return sl_json_is_object (entry) && (sl_json_get_member (entry, "tstart").data != NULL ||
                                       sl_json_get_member (entry, "tend").data != NULL);
}

/* Decides by the first entry of the first list that has one. */
static gboolean
matches (SlSlice head)
{
  SlJsonLexer lexer = { .end = head.data + head.length };
  const char *p = skip_comments (head.data);
  SlSlice key;
  SlSlice entry;
  SlJsonIter iter;

  for (p = *p == '{' ? sl_json_skip_space (p + 1) : NULL; p != NULL && *p == '"';
       p = sl_json_skip_comma (&lexer, p, '}'))
    {
      if ((p = sl_json_skip_key (&lexer, p, &key)) == NULL ||
          sl_json_text_equal (key, "traceEvents"))
        break;
      sl_json_iter_init (&iter, (SlSlice){ p, (gsize) (lexer.end - p) });
      if (*p == '[' && sl_json_iter_next (&iter, &key, &entry))
        return is_region (entry);
      if ((p = sl_json_skip_value (&lexer, p)) == NULL)
        break;
    }
  return FALSE;
}

static void
warn (Roi *self, SlSlice text, const char *message)
{
  for (; self->counted < text.data; self->counted++)
    self->line += *self->counted == '\n';
  for (; self->counted > text.data; self->counted--)
    self->line -= self->counted[-1] == '\n';
  sl_conversion_warn (self->conversion, self->line, text, message);
}

static gboolean
read_time (const Roi *self, SlSlice entry, const char *key, gint64 *ticks)
{
  SlSlice text = sl_json_unquote (sl_json_get_member (entry, key));

  return text.data != NULL &&
         sl_decimal_parse (text.data, text.length, (int) sl_unit_get_scale (self->conversion->unit),
                           ticks) == SL_DECIMAL_OK;
}

static void
add_region (Roi *self, SlSlice entry, SlEmittedInterval interval)
{
  SlSlice given = sl_json_get_member (entry, "label");
  g_autofree char *label =
      sl_slice_equal (given, "null") ? g_strdup ("") : sl_json_dup_text (given);
  SlSlice attrs = sl_json_get_member (entry, "attrs");
  g_autoptr (GString) args = g_string_new (NULL);

  if (sl_json_is_object (attrs))
    sl_json_write_strict (args, attrs);
  interval.name = (SlSlice){ label, strlen (label) };
  interval.args = (SlSlice){ args->str, args->len };
  sl_emitter_add_interval (sl_conversion_get_emitter (self->conversion), &interval);
}

static void
convert_entry (Roi *self, SlSlice entry)
{
  SlEmittedInterval interval = { .tid = self->tid };

  if (!sl_json_is_object (entry) || !read_time (self, entry, "tstart", &interval.start) ||
      !read_time (self, entry, "tend", &interval.end))
    warn (self, entry,
          _ ("skipped a region whose tstart or tend is missing, too large or not a number"));
  else if (interval.start > interval.end)
    warn (self, entry, _ ("skipped an interval that ends before it starts"));
  else
    add_region (self, entry, interval);
}

/* These return the end of what they read, or NULL at damage. */

static const char *
convert_entries (Roi *self, const char *p)
{
  while (p != NULL && *p != ']')
    {
      const char *end = sl_json_skip_value (&self->lexer, self->unread = p);

      if (end == NULL || !sl_conversion_is_running (self->conversion))
        return NULL;

      /* The list was not closed, and this is the next one's name. */
      if (*sl_json_skip_space (end) == ':')
        return sl_json_fail (&self->lexer, p);
      convert_entry (self, (SlSlice){ p, (gsize) (end - p) });
      p = sl_json_skip_comma (&self->lexer, self->unread = end, ']');
    }
  self->is_in_list = p == NULL;
  return p != NULL ? p + 1 : NULL;
}

static const char *
convert_thread (Roi *self, const char *p)
{
  g_autofree char *thread = NULL;
  SlSlice key;

  if ((p = sl_json_skip_key (&self->lexer, self->unread = p, &key)) == NULL)
    return NULL;
  if (*p != '[')
    {
      warn (self, key, _ ("skipped a member that is not a list of regions"));
      return sl_json_skip_value (&self->lexer, p);
    }
  thread = sl_json_dup_text (key);
  self->tid = sl_emitter_get_tid (sl_conversion_get_emitter (self->conversion), 0,
                                  (SlSlice){ thread, strlen (thread) });
  self->is_in_list = TRUE;
  return convert_entries (self, sl_json_skip_space (p + 1));
}

/* @p is at a thread's name or, within a list, at a region. */
static const char *
convert_rest (Roi *self, const char *p)
{
  while (p != NULL && *p != '}')
    if ((p = self->is_in_list ? convert_entries (self, p) : convert_thread (self, p)) != NULL)
      p = sl_json_skip_comma (&self->lexer, self->unread = p, '}');
  if (p != NULL && (p = skip_comments (p + 1)) < self->lexer.end)
    return sl_json_fail (&self->lexer, self->unread = p);
  return p;
}

/* The start of "name" in `"name": [`, given the bracket. NULL if that is damaged. */
static const char *
find_thread_name (const char *bracket, const char *limit)
{
  const char *colon = sl_json_byte_before (bracket, limit);
  const char *quote = sl_json_byte_before (colon, limit);

  return *colon == ':' && *quote == '"' ? memrchr (limit, '"', (gsize) (quote - limit)) : NULL;
}

/* The next region after damage, or its thread's name if it starts a list. A list whose name is lost
 * is skipped whole, so that no region lands on another thread. */
static const char *
find_next_region (Roi *self)
{
  const char *limit = self->unread;

  for (const char *p = limit + 1;
       p < self->lexer.end && (p = memchr (p, '{', (gsize) (self->lexer.end - p))) != NULL;)
    {
      SlJsonLexer lexer = { .end = self->lexer.end };
      const char *end = sl_json_skip_value (&lexer, p);
      const char *before = sl_json_byte_before (p, limit);
      const char *name = *before == '[' ? find_thread_name (before, limit) : NULL;

      if (end != NULL && is_region ((SlSlice){ p, (gsize) (end - p) }))
        {
          self->is_in_list &= *before != '[';
          if (name != NULL || self->is_in_list)
            return name != NULL ? name : p;
        }
      p = end != NULL ? end : MAX (lexer.error_at, p + 1);
    }
  return NULL;
}

static void
convert (SlConversion *conversion)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  const char *p;
  SlSlice text;
  Roi self;

  if (!sl_input_read_all (conversion->input, buffer, sl_memory_get_limit () / 2, conversion->job,
                          &conversion->error))
    return;
  text = sl_json_pad_string (buffer);
  p = skip_comments (text.data);
  self = (Roi){ conversion, { .end = text.data + text.length }, text.data, 1, .unread = p };
  p = *p == '{' ? sl_json_skip_space (p + 1) : sl_json_fail (&self.lexer, p);
  while (convert_rest (&self, p) == NULL && conversion->error == NULL)
    {
      const char *fault = self.lexer.error_at;

      p = find_next_region (&self);
      warn (&self, (SlSlice){ fault, (gsize) (self.lexer.end - fault) },
            p != NULL ? _ ("skipped damaged JSON, up to the next region")
                      : _ ("the JSON is cut off or damaged here; read the regions before it"));
      if (p == NULL)
        break;
    }
}

const SlFormat sl_format_snitch_roi = {
  .id = "snitch-roi",
  .title = N_ ("Snitch ROI JSON"),
  .description = N_ ("For each thread, a list of regions with label, tstart, tend and attrs."),
  .unit = SL_UNIT_NS,
  .matches = matches,
  .convert = convert,
};
