#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-memory.h"
#include "readers/sl-conversion.h"

/* { "hart_0": [ { "label": ..., "tstart": ..., "tend": ..., "attrs": {...} }, ... ], ... }
 *
 * perf.json has no labels, and a region's metrics stand beside its times. There a DMA engine is an
 * object with a list of "transfers". Each of its members is also written as a file of its own. */

#define TRANSFERS "transfers"

typedef struct
{
  SlConversion *conversion;
  SlJsonLexer lexer;
  const char *text;
  const char *counted; /* `line` is the line of this byte */
  guint64 line;
  const char *unread; /* the start of what is being read */
  gboolean is_in_list;
  gboolean is_in_engine;
  gboolean counts_cycles;
  SlEmittedId tid; /* of that list or engine */
  guint64 index;   /* of the next region in the list */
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

static gboolean
is_engine (SlSlice value)
{
  return sl_json_is_array (sl_json_get_member (value, TRANSFERS));
}

static SlSlice
get_first_entry (const char *list, const char *end)
{
  SlSlice key;
  SlSlice entry;
  SlJsonIter iter;

  sl_json_iter_init (&iter, (SlSlice){ list, (gsize) (end - list) });
  return sl_json_iter_next (&iter, &key, &entry) ? entry : (SlSlice){ NULL, 0 };
}

/* The first entry of the first list in the object at @p, or in an engine's within it. */
static SlSlice
find_first_entry (const char *p, const char *end)
{
  SlJsonLexer lexer = { .end = end };
  gboolean is_in_engine = FALSE;
  SlSlice entry = { NULL, 0 };
  SlSlice key;

  for (p = sl_json_skip_space (p + 1); p != NULL && entry.data == NULL;)
    if (*p == '}' && is_in_engine)
      {
        is_in_engine = FALSE;
        p = sl_json_skip_comma (&lexer, p + 1, '}');
      }
    else if (*p != '"' || (p = sl_json_skip_key (&lexer, p, &key)) == NULL ||
             sl_json_text_equal (key, "traceEvents"))
      break;
    else if (*p == '{' && !is_in_engine)
      {
        is_in_engine = TRUE;
        p = sl_json_skip_space (p + 1);
      }
    else
      {
        if (*p == '[' && (!is_in_engine || sl_json_text_equal (key, TRANSFERS)))
          entry = get_first_entry (p, end);
        if (entry.data == NULL && (p = sl_json_skip_value (&lexer, p)) != NULL)
          p = sl_json_skip_comma (&lexer, p, '}');
      }
  return entry;
}

static SlSlice
find_first_region (SlSlice text)
{
  const char *p = skip_comments (text.data);
  const char *end = text.data + text.length;

  if (*p == '[')
    return get_first_entry (p, end);
  return *p == '{' ? find_first_entry (p, end) : (SlSlice){ NULL, 0 };
}

static gboolean
matches (SlSlice head)
{
  SlSlice entry = find_first_region (head);

  return is_region (entry) && sl_json_get_member (entry, "ph").data == NULL;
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
                           ticks) == SL_DECIMAL_OK &&
         *ticks != SL_OPEN_END;
}

static const char *
get_start_key (gboolean counts_cycles)
{
  return counts_cycles ? "start" : "tstart";
}

static const char *
get_end_key (gboolean counts_cycles)
{
  return counts_cycles ? "end" : "tend";
}

static char *
dup_label (const Roi *self, SlSlice entry)
{
  SlSlice given = sl_json_get_member (entry, "label");

  if (given.data == NULL)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, self->index);
  return sl_slice_equal (given, "null") ? g_strdup ("") : sl_json_dup_text (given);
}

static void
add_region (Roi *self, SlSlice entry, SlEmittedInterval interval)
{
  g_autofree char *label = dup_label (self, entry);

  interval.offset = (guint64) (entry.data - self->text);
  interval.name = sl_slice_of (label);
  sl_emitter_add_interval (self->conversion->emitter, &interval);
}

static void
convert_entry (Roi *self, SlSlice entry)
{
  SlEmittedInterval interval = { .tid = self->tid };

  if (!sl_json_is_object (entry) ||
      !read_time (self, entry, get_start_key (self->counts_cycles), &interval.start) ||
      !read_time (self, entry, get_end_key (self->counts_cycles), &interval.end))
    warn (self, entry,
          _ ("skipped a region whose tstart or tend is missing, too large or not a number"));
  else if (interval.start > interval.end)
    warn (self, entry, _ ("skipped an interval that ends before it starts"));
  else if ((SlTimeSum) interval.end - interval.start > G_MAXINT64)
    warn (self, entry, _ ("skipped an interval whose duration is negative or too large"));
  else
    add_region (self, entry, interval);
  self->index++;
}

static void
choose_lane (Roi *self, const char *name)
{
  self->tid = sl_emitter_get_tid (self->conversion->emitter, 0, sl_slice_of (name));
}

/* hart_0000a_perf.json is hart_10 in perf.json. */
static void
choose_lane_of_file (Roi *self, const char *kind)
{
  g_autofree char *base = g_path_get_basename (self->conversion->name);
  g_auto (GStrv) pieces = g_regex_split_simple ("_([0-9a-f]{1,15})_perf\\.json", base, 0, 0);
  g_autofree char *name =
      g_strv_length (pieces) < 3
          ? g_strdup (kind)
          : g_strdup_printf ("%s_%" G_GUINT64_FORMAT, kind, g_ascii_strtoull (pieces[1], NULL, 16));

  choose_lane (self, name);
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
convert_list (Roi *self, const char *bracket)
{
  self->is_in_list = TRUE;
  self->index = 0;
  return convert_entries (self, sl_json_skip_space (bracket + 1));
}

/* Stops after a list or another value, or at the first member of an engine. */
static const char *
convert_member (Roi *self, const char *p, gboolean *enters_engine)
{
  g_autofree char *name = NULL;
  SlSlice key;

  if ((p = sl_json_skip_key (&self->lexer, self->unread = p, &key)) == NULL)
    return NULL;
  name = sl_json_dup_text (key);
  if (*p == '[' && g_str_equal (name, TRANSFERS))
    {
      if (!self->is_in_engine)
        choose_lane_of_file (self, "dma");
      return convert_list (self, p);
    }
  if (!self->is_in_engine && (*p == '[' || *p == '{'))
    {
      choose_lane (self, name);
      *enters_engine = self->is_in_engine = *p == '{';
      return *p == '[' ? convert_list (self, p) : sl_json_skip_space (p + 1);
    }
  if (!g_str_equal (name, "aggregate_bw"))
    warn (self, key, _ ("skipped a member that is not a list of regions"));
  return sl_json_skip_value (&self->lexer, p);
}

static const char *
check_end (Roi *self, const char *p)
{
  if (p != NULL && (p = skip_comments (p)) < self->lexer.end)
    return sl_json_fail (&self->lexer, self->unread = p);
  return p;
}

/* @p is at a member's name or, within a list, at a region. */
static const char *
convert_rest_of_object (Roi *self, const char *p)
{
  while (p != NULL && (*p != '}' || self->is_in_engine))
    {
      gboolean enters_engine = FALSE;

      if (self->is_in_list)
        p = convert_entries (self, p);
      else if (*p != '}')
        p = convert_member (self, p, &enters_engine);
      else
        {
          self->is_in_engine = FALSE;
          p++;
        }
      if (p != NULL && !enters_engine)
        p = sl_json_skip_comma (&self->lexer, self->unread = p, '}');
    }
  return check_end (self, p != NULL ? p + 1 : NULL);
}

static const char *
convert_rest_of_list (Roi *self, const char *p)
{
  self->is_in_list = TRUE;
  return check_end (self, convert_entries (self, p));
}

/* The start of "name" in `"name": [`, given the bracket. NULL if that is damaged. */
static const char *
find_thread_name (const char *bracket, const char *limit)
{
  const char *colon = sl_json_byte_before (bracket, limit);
  const char *quote = sl_json_byte_before (colon, limit);

  return *colon == ':' && *quote == '"' ? memrchr (limit, '"', (gsize) (quote - limit)) : NULL;
}

/* The same for a list, which for an engine's is the name of the engine. */
static const char *
find_list_name (const char *bracket, const char *limit)
{
  const char *name = find_thread_name (bracket, limit);
  const char *brace;

  if (name == NULL || !g_str_has_prefix (name, "\"" TRANSFERS "\""))
    return name;
  brace = memrchr (limit, '{', (gsize) (name - limit));
  return brace != NULL && brace > limit ? find_thread_name (brace, limit) : NULL;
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
      const char *name = *before == '[' ? find_list_name (before, limit) : NULL;

      if (end != NULL && *before == ':' && is_engine ((SlSlice){ p, (gsize) (end - p) }) &&
          (name = find_thread_name (p, limit)) != NULL)
        {
          self->is_in_engine = self->is_in_list = FALSE;
          return name;
        }
      if (end != NULL && is_region ((SlSlice){ p, (gsize) (end - p) }))
        {
          self->is_in_list &= *before != '[';
          self->is_in_engine &= self->is_in_list;
          self->index += *limit == '{';
          if (name != NULL || self->is_in_list)
            return name != NULL ? name : p;
        }
      p = end != NULL ? end : MAX (lexer.error_at, p + 1);
    }
  return NULL;
}

static gboolean
has_nonzero (SlSlice text, const char *key)
{
  const char *end = text.data + text.length;

  for (const char *p = text.data; (p = memmem (p, (gsize) (end - p), key, strlen (key))) != NULL;)
    {
      p += strlen (key);
      if (g_ascii_strtod (p + strspn (p, " \t\r\n:\""), NULL) != 0)
        return TRUE;
    }
  return FALSE;
}

/* Some simulators write 0 for every time, and then only the cycles tell. */
static gboolean
choose_cycles (SlConversion *conversion, SlSlice text)
{
  SlSlice first = find_first_region (text);

  if (sl_json_get_member (first, "start").data == NULL ||
      (conversion->unit != SL_UNIT_CYCLES &&
       (has_nonzero (text, "\"tstart\"") || has_nonzero (text, "\"tend\""))))
    return FALSE;
  if (!conversion->is_unit_chosen)
    conversion->unit = SL_UNIT_CYCLES;
  return TRUE;
}

static void
convert (SlConversion *conversion)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  const char *p;
  gboolean is_list;
  SlSlice text;
  Roi self;

  if (!sl_input_read_all (conversion->input, buffer, sl_memory_get_limit () / 2, conversion->job,
                          &conversion->error))
    return;
  text = sl_json_pad_string (buffer);
  p = skip_comments (text.data);
  self =
      (Roi){ conversion, { .end = text.data + text.length }, text.data, text.data, 1, .unread = p };
  self.counts_cycles = choose_cycles (conversion, text);
  conversion->layout = (SlReaderData){ g_memdup2 (&self.counts_cycles, sizeof (gboolean)), g_free };
  is_list = *p == '[';
  if (is_list)
    choose_lane_of_file (&self, "hart");
  p = *p == '{' || is_list ? sl_json_skip_space (p + 1) : sl_json_fail (&self.lexer, p);
  while ((is_list ? convert_rest_of_list : convert_rest_of_object) (&self, p) == NULL &&
         conversion->error == NULL)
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

static gboolean
parse_entry (SlSlice text, gboolean is_all, gpointer entry)
{
  SlJsonLexer lexer = { .end = text.data + text.length };
  const char *end = sl_json_skip_value (&lexer, text.data);

  if (end != NULL)
    *(SlSlice *) entry = (SlSlice){ text.data, (gsize) (end - text.data) };
  return end != NULL;
}

static void
visit_arguments (SlLookup *lookup)
{
  gboolean counts_cycles = *(const gboolean *) lookup->part->layout.data;
  SlSlice entry = { 0 };
  SlSlice attrs;
  SlJsonIter iter;
  SlSlice key;
  SlSlice value;

  sl_lookup_parse (lookup, lookup->offset, parse_entry, &entry);
  attrs = sl_json_get_member (entry, "attrs");
  if (attrs.data != NULL && !sl_json_is_object (attrs))
    return;
  sl_json_iter_init (&iter, attrs.data != NULL ? attrs : entry);
  while (sl_json_iter_next (&iter, &key, &value))
    if (attrs.data != NULL || (!sl_json_text_equal (key, "label") &&
                               !sl_json_text_equal (key, get_start_key (counts_cycles)) &&
                               !sl_json_text_equal (key, get_end_key (counts_cycles))))
      sl_lookup_give_member (lookup, key, value);
}

const SlFormat sl_format_snitch_roi = {
  .id = "snitch-roi",
  .title = N_ ("Snitch ROI JSON"),
  .description = N_ ("For each thread, a list of regions with label, tstart, tend and attrs."),
  .unit = SL_UNIT_NS,
  .matches = matches,
  .convert = convert,
  .visit_arguments = visit_arguments,
};
