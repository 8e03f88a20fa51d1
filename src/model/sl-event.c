#include "model/sl-event.h"

/* A short key and its closing quote, as the word that loading them from memory gives. Without the
 * quote, a key that ends in NUL bytes would pass for a shorter one. */
#define WORD1(a) ((guint64) (a) | (guint64) '"' << 8)
#define WORD2(a, b) ((guint64) (a) | WORD1 (b) << 8)
#define WORD3(a, b, c) ((guint64) (a) | WORD2 (b, c) << 8)
#define WORD4(a, b, c, d) ((guint64) (a) | WORD3 (b, c, d) << 8)

static const char *const field_names[] = {
  [SL_FIELD_PH] = "ph",           [SL_FIELD_NAME] = "name",
  [SL_FIELD_CAT] = "cat",         [SL_FIELD_PID] = "pid",
  [SL_FIELD_TID] = "tid",         [SL_FIELD_TS] = "ts",
  [SL_FIELD_DUR] = "dur",         [SL_FIELD_ARGS] = "args",
  [SL_FIELD_ID] = "id",           [SL_FIELD_ID2] = "id2",
  [SL_FIELD_SCOPE] = "scope",     [SL_FIELD_S] = "s",
  [SL_FIELD_BP] = "bp",           [SL_FIELD_BIND_ID] = "bind_id",
  [SL_FIELD_FLOW_IN] = "flow_in", [SL_FIELD_FLOW_OUT] = "flow_out",
  [SL_FIELD_CNAME] = "cname",     [SL_FIELD_TRACE_EVENTS] = "traceEvents",
};

SlField
sl_event_field_for_key (SlSlice key)
{
  g_autofree char *decoded = NULL;
  SlSlice name = sl_json_unquote (key);

  if (memchr (name.data, '\\', name.length) != NULL)
    {
      decoded = sl_json_dup_text (key);
      name = (SlSlice){ decoded, strlen (decoded) };
    }
  for (SlField field = SL_FIELD_PH; field <= SL_FIELD_TRACE_EVENTS; field++)
    if (*field_names[field] == *name.data && sl_slice_equal (name, field_names[field]))
      return field;
  return SL_FIELD_OTHER;
}

/* Nearly all keys have four letters or fewer, and one load tells which. */
static inline SlField
field_for_key (SlSlice key)
{
  if (G_UNLIKELY (key.length > 6 || *key.data != '"'))
    return sl_event_field_for_key (key);

  switch (sl_load_word (key.data + 1) & ((G_GUINT64_CONSTANT (1) << 8 * (key.length - 1)) - 1))
    {
    case WORD2 ('p', 'h'):
      return SL_FIELD_PH;
    case WORD4 ('n', 'a', 'm', 'e'):
      return SL_FIELD_NAME;
    case WORD3 ('c', 'a', 't'):
      return SL_FIELD_CAT;
    case WORD3 ('p', 'i', 'd'):
      return SL_FIELD_PID;
    case WORD3 ('t', 'i', 'd'):
      return SL_FIELD_TID;
    case WORD2 ('t', 's'):
      return SL_FIELD_TS;
    case WORD3 ('d', 'u', 'r'):
      return SL_FIELD_DUR;
    case WORD4 ('a', 'r', 'g', 's'):
      return SL_FIELD_ARGS;
    case WORD2 ('i', 'd'):
      return SL_FIELD_ID;
    case WORD3 ('i', 'd', '2'):
      return SL_FIELD_ID2;
    case WORD1 ('s'):
      return SL_FIELD_S;
    case WORD2 ('b', 'p'):
      return SL_FIELD_BP;
    default:
      return SL_FIELD_OTHER;
    }
}

static inline void
set_field (SlEvent *event, SlField field, const char *start, const char *end)
{
  event->fields[field] = (SlSlice){ start, (gsize) (end - start) };
  event->present |= 1U << field;
}

static const char *
parse_args (SlEvent *event, const char *p)
{
  SlJsonLexer *lexer = &event->lexer;

  for (p = sl_json_skip_space (p + 1); *p != '}';)
    {
      SlSlice key;
      const char *value = sl_json_skip_key (lexer, p, &key);

      if (value == NULL || (p = sl_json_skip_value (lexer, value)) == NULL)
        return NULL;
      key = sl_json_unquote (key);
      if (key.length == strlen ("detail") && memcmp (key.data, "detail", key.length) == 0)
        set_field (event, SL_FIELD_DETAIL, value, p);
      if ((p = sl_json_skip_comma (lexer, p, '}')) == NULL)
        return NULL;
    }
  return p + 1;
}

static SlEventResult
parse_object (SlEvent *event, const char *start)
{
  SlJsonLexer *lexer = &event->lexer;
  const char *p = sl_json_skip_space (start + 1);

  while (*p != '}')
    {
      SlSlice key;
      const char *value = sl_json_skip_key (lexer, p, &key);
      SlField field;

      if (G_UNLIKELY (value == NULL))
        return SL_EVENT_BROKEN;
      field = field_for_key (key);
      if (G_UNLIKELY (field == SL_FIELD_TRACE_EVENTS))
        return SL_EVENT_WRAPPER;
      p = field == SL_FIELD_ARGS && *value == '{' ? parse_args (event, value)
                                                  : sl_json_skip_value (lexer, value);
      if (G_UNLIKELY (p == NULL))
        return SL_EVENT_BROKEN;
      set_field (event, field, value, p);
      if (G_UNLIKELY ((p = sl_json_skip_comma (lexer, p, '}')) == NULL))
        return SL_EVENT_BROKEN;
    }
  event->text = (SlSlice){ start, (gsize) (p + 1 - start) };
  return SL_EVENT_OK;
}

SlEventResult
sl_event_parse (SlEvent *event, const char *p, const char *end)
{
  const char *value_end;

  event->lexer = (SlJsonLexer){ .end = end };
  event->present = 0;
  if (G_LIKELY (*p == '{'))
    return parse_object (event, p);
  if ((value_end = sl_json_skip_value (&event->lexer, p)) == NULL)
    return SL_EVENT_BROKEN;
  event->text = (SlSlice){ p, (gsize) (value_end - p) };
  return SL_EVENT_OK;
}

char
sl_event_get_phase (const SlEvent *event)
{
  SlSlice value = sl_event_get (event, SL_FIELD_PH);
  g_autofree char *text = NULL;

  if (G_LIKELY (value.length == 3 && *value.data == '"'))
    return g_ascii_isgraph (value.data[1]) ? value.data[1] : '\0';
  text = sl_json_dup_text (value);
  return g_ascii_isgraph (text[0]) && text[1] == '\0' ? text[0] : '\0';
}
