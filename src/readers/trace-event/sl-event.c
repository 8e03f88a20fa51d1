#include "readers/trace-event/sl-event.h"

#include "readers/stacks/sl-stack-readers.h"

#define NAME(text)                                                                                 \
  {                                                                                                \
    text, sizeof (text) - 1                                                                        \
  }

static const SlSlice field_names[] = {
  [SL_FIELD_PH] = NAME ("ph"),           [SL_FIELD_NAME] = NAME ("name"),
  [SL_FIELD_CAT] = NAME ("cat"),         [SL_FIELD_PID] = NAME ("pid"),
  [SL_FIELD_TID] = NAME ("tid"),         [SL_FIELD_TS] = NAME ("ts"),
  [SL_FIELD_DUR] = NAME ("dur"),         [SL_FIELD_ARGS] = NAME ("args"),
  [SL_FIELD_ID] = NAME ("id"),           [SL_FIELD_ID2] = NAME ("id2"),
  [SL_FIELD_SCOPE] = NAME ("scope"),     [SL_FIELD_S] = NAME ("s"),
  [SL_FIELD_BP] = NAME ("bp"),           [SL_FIELD_BIND_ID] = NAME ("bind_id"),
  [SL_FIELD_FLOW_IN] = NAME ("flow_in"), [SL_FIELD_FLOW_OUT] = NAME ("flow_out"),
  [SL_FIELD_CNAME] = NAME ("cname"),     [SL_FIELD_TTS] = NAME ("tts"),
  [SL_FIELD_TDUR] = NAME ("tdur"),       [SL_FIELD_SF] = NAME ("sf"),
  [SL_FIELD_ESF] = NAME ("esf"),         [SL_FIELD_TRACE_EVENTS] = NAME ("traceEvents"),
};

static inline SlField
field_for_name (SlSlice name)
{
#pragma GCC unroll 22
  for (SlField field = SL_FIELD_PH; field <= SL_FIELD_TRACE_EVENTS; field++)
    if (name.length == field_names[field].length &&
        memcmp (name.data, field_names[field].data, field_names[field].length) == 0)
      return field;
  return SL_FIELD_OTHER;
}

SlField
sl_event_field_for_key (SlSlice key)
{
  g_autofree char *decoded = NULL;

  if (G_UNLIKELY (sl_key_is_system_events (key)))
    return SL_FIELD_TRACE_EVENTS;
  if (memchr (key.data, '\\', key.length) == NULL)
    return field_for_name (sl_json_unquote (key));
  decoded = sl_json_dup_text (key);
  return field_for_name ((SlSlice){ decoded, strlen (decoded) });
}

/* Skips a key that most events have, with its colon. Comparing whole words lets the processor guess
 * where the value starts, where a search for the closing quote would make it wait. */
static inline SlField
skip_common_key (const char **p)
{
  static const struct
  {
    char text[8];
    guint length;
    SlField field;
  } keys[] = {
    { "\"ph\":", 5, SL_FIELD_PH },     { "\"ts\":", 5, SL_FIELD_TS },
    { "\"pid\":", 6, SL_FIELD_PID },   { "\"tid\":", 6, SL_FIELD_TID },
    { "\"cat\":", 6, SL_FIELD_CAT },   { "\"dur\":", 6, SL_FIELD_DUR },
    { "\"name\":", 7, SL_FIELD_NAME }, { "\"args\":", 7, SL_FIELD_ARGS },
    { "\"id\":", 5, SL_FIELD_ID },
  };
  guint64 word = sl_load_word (*p);

#pragma GCC unroll 9
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if ((word & (G_MAXUINT64 >> (64 - 8 * keys[i].length))) == sl_load_word (keys[i].text))
      {
        *p = sl_json_skip_space (*p + keys[i].length);
        return keys[i].field;
      }
  return SL_FIELD_OTHER;
}

static inline void
set_field (SlEvent *event, SlField field, const char *start, const char *end)
{
  event->fields[field] = (SlSlice){ start, (gsize) (end - start) };
  event->present |= 1U << field;
}

static inline gboolean
is_key (SlSlice key, const char *name)
{
  return key.length == strlen (name) && memcmp (key.data, name, key.length) == 0;
}

/* A file of stacks may have no traceEvents. */
static gboolean
holds_frames (SlSlice key, const char *value)
{
  return (*value == '[' && is_key (key, "\"nodes\"") && *sl_json_skip_space (value + 1) == '{') ||
         (*value == '{' && is_key (key, "\"" SL_FRAMES_KEY "\""));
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
      if (is_key (key, "detail"))
        set_field (event, SL_FIELD_DETAIL, value, p);
      else if (is_key (key, "correlation"))
        set_field (event, SL_FIELD_CORRELATION, value, p);
      else if (is_key (key, "Process Group Name"))
        set_field (event, SL_FIELD_PEERS, value, p);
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
      const char *value = p;
      SlField field = skip_common_key (&value);
      SlSlice key;

      if (field == SL_FIELD_OTHER)
        {
          if (G_UNLIKELY ((value = sl_json_skip_key (lexer, p, &key)) == NULL))
            return SL_EVENT_BROKEN;
          if (G_UNLIKELY ((field = sl_event_field_for_key (key)) == SL_FIELD_TRACE_EVENTS ||
                          (event->present == 0 && holds_frames (key, value))))
            return SL_EVENT_WRAPPER;
        }
      p = field == SL_FIELD_ARGS && *value == '{' ? parse_args (event, value)
                                                  : sl_json_skip_value (lexer, value);
      if (G_UNLIKELY (p == NULL))
        return SL_EVENT_BROKEN;
      set_field (event, field, value, p);
      if (G_UNLIKELY ((p = sl_json_skip_comma (lexer, p, '}')) == NULL))
        return SL_EVENT_BROKEN;
    }
  event->written = event->text = (SlSlice){ start, (gsize) (p + 1 - start) };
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
  event->written = event->text = (SlSlice){ p, (gsize) (value_end - p) };
  return SL_EVENT_OK;
}

SlRepairResult
sl_event_repair (SlEvent *event, SlRepair *repair, const char *p, gboolean may_be_wrapper)
{
  SlRepairResult result = sl_repair_event (repair, p, may_be_wrapper);
  SlSlice text = sl_json_pad_string (repair->out);
  SlEvent repaired;

  if (result != SL_REPAIR_DONE)
    return result;
  if (sl_event_parse (&repaired, text.data, text.data + text.length) != SL_EVENT_OK)
    return SL_REPAIR_FAILED;
  *event = repaired;
  event->written = (SlSlice){ p, (gsize) (repair->next - p) };
  return SL_REPAIR_DONE;
}

char
sl_event_decode_phase (const SlEvent *event)
{
  g_autofree char *text = sl_json_dup_text (sl_event_get (event, SL_FIELD_PH));

  return g_ascii_isgraph (text[0]) && text[1] == '\0' ? text[0] : '\0';
}

gboolean
sl_event_is_total (const SlEvent *event)
{
  SlSlice name = sl_json_unquote (sl_event_get (event, SL_FIELD_NAME));

  return name.length >= strlen ("Total ") && memcmp (name.data, "Total ", strlen ("Total ")) == 0 &&
         sl_json_get_member (sl_event_get (event, SL_FIELD_ARGS), "avg ms").data != NULL;
}

gboolean
sl_event_is_profile (const SlEvent *event)
{
  SlSlice name = sl_event_get (event, SL_FIELD_NAME);

  return sl_event_get_phase (event) == 'P' && (sl_json_text_equal (name, SL_PROFILE_EVENT) ||
                                               sl_json_text_equal (name, SL_PROFILE_CHUNK_EVENT));
}
