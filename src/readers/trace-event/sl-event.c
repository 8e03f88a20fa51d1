#include "readers/trace-event/sl-event.h"

#include "base/sl-interner.h"
#include "readers/stacks/sl-stack-readers.h"

/* In place of a field, where an object ends. */
#define CLOSER SL_N_FIELDS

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

static SlField
field_for_argument (SlSlice key)
{
  key = sl_json_unquote (key);
  if (is_key (key, "detail"))
    return SL_FIELD_DETAIL;
  if (is_key (key, "correlation"))
    return SL_FIELD_CORRELATION;
  return is_key (key, "Process Group Name") ? SL_FIELD_PEERS : SL_FIELD_OTHER;
}

/* One object: an event, or its arguments. */
typedef struct
{
  SlEvent *event;
  SlHabits *habits; /* may be NULL */
  gboolean is_args;
  const char *start;
  SlJoint fresh; /* the last that was read and not recognized */
} Object;

static inline SlJoint *
get_slot (SlHabits *habits, gboolean is_args, gsize number)
{
  if (habits == NULL)
    return NULL;
  return (is_args ? &habits->of_arguments : &habits->of_events)->slots[number];
}

/* Where the object closes, @key is left as it is. */
static const char *
skip_joint (SlJsonLexer *lexer, const char *p, gboolean opens, SlSlice *key)
{
  p = opens ? sl_json_skip_space (p + 1) : sl_json_skip_comma (lexer, p, '}');
  if (p == NULL)
    return NULL;
  return *p == '}' ? p + 1 : sl_json_skip_key (lexer, p, key);
}

/* NULL if the text is broken. It learns the joint, unless the lexer must see it each time. */
static SlJoint *
read_joint (Object *self, SlJoint *slot, const char *start)
{
  SlJsonLexer alone = { .end = self->event->lexer.end };
  SlField field = CLOSER;
  SlSlice key = { 0 };
  const char *p = skip_joint (&alone, start, start == self->start, &key);

  if (p == NULL || alone.flaw != SL_JSON_FLAW_NONE || alone.needs_decoding)
    {
      slot = NULL;
      if ((p = skip_joint (&self->event->lexer, start, start == self->start, &key)) == NULL)
        return NULL;
    }
  if (key.data != NULL)
    field = self->is_args ? field_for_argument (key) : sl_event_field_for_key (key);

  /* Whether a first key shows a wrapper depends on its value too. */
  if (field == SL_FIELD_OTHER && start == self->start && !self->is_args)
    {
      field = holds_frames (key, p) ? SL_FIELD_TRACE_EVENTS : field;
      slot = NULL;
    }
  self->fresh.length = (gsize) (p - start);
  self->fresh.width = SL_NO_WIDTH_YET;
  self->fresh.field = field;
  self->fresh.bit = 1U << field;
  self->fresh.next =
      get_slot (self->habits, self->is_args,
                field != SL_FIELD_OTHER || self->habits == NULL
                    ? field
                    : sl_hash_bytes (key.data, key.length) % (SL_JOINT_SLOTS - 1) + 1);
  if (slot != NULL)
    sl_joint_learn (slot, &self->fresh, start);
  return &self->fresh;
}

static const char *parse_args (SlEvent *event, SlHabits *habits, const char *start);

/* Returns the end of the object, or NULL if it is broken. */
G_ALWAYS_INLINE static inline const char *
parse_members (SlEvent *event, SlHabits *habits, gboolean is_args, const char *p, gboolean *wraps)
{
  SlJoint *slot = get_slot (habits, is_args, 0);
  guint32 present = 0;
  Object self;

  self.event = event;
  self.habits = habits;
  self.is_args = is_args;
  self.start = p;
  for (;;)
    {
      SlJoint *joint = slot;
      const char *value;

      if (G_UNLIKELY (habits == NULL ||
                      (!sl_joint_is_at (joint, p) && !sl_joint_is_at (++joint, p))) &&
          (joint = read_joint (&self, slot, p)) == NULL)
        return NULL;
      value = p + joint->length;
      if (joint->bit & (1U << CLOSER | 1U << SL_FIELD_TRACE_EVENTS))
        {
          *wraps = joint->field != CLOSER;
          event->present |= present;
          return value;
        }
      if (G_LIKELY (*value == '"' || (guint8) (*value - '0') <= 9))
        p = sl_json_skip_value (&event->lexer, value);
      else if (*(value = sl_json_skip_space (value)) == '{' && value[1] != '}' &&
               joint->field == SL_FIELD_ARGS)
        p = parse_args (event, habits, value);
      else
        p = sl_json_skip_value (&event->lexer, value);
      if (G_UNLIKELY (p == NULL))
        return NULL;
      p = sl_joint_end_value (joint, value, p);
      event->fields[joint->field] = (SlSlice){ value, (gsize) (p - value) };
      present |= joint->bit;
      slot = joint->next;
    }
}

static const char *
parse_args (SlEvent *event, SlHabits *habits, const char *start)
{
  return parse_members (event, habits, TRUE, start, &(gboolean){ FALSE });
}

G_ALWAYS_INLINE static inline SlEventResult
parse_event (SlEvent *event, SlHabits *habits, const char *p, const char *end)
{
  gboolean wraps = FALSE;
  const char *after;

  event->lexer = (SlJsonLexer){ .end = end };
  event->present = 0;
  after = G_LIKELY (*p == '{') ? parse_members (event, habits, FALSE, p, &wraps)
                               : sl_json_skip_value (&event->lexer, p);
  if (G_UNLIKELY (after == NULL || wraps))
    return wraps ? SL_EVENT_WRAPPER : SL_EVENT_BROKEN;
  event->text = (SlSlice){ p, (gsize) (after - p) };
  event->written = (SlSlice){ p, (gsize) (after - p) };
  return SL_EVENT_OK;
}

SlEventResult
sl_event_parse (SlEvent *event, const char *p, const char *end)
{
  return parse_event (event, NULL, p, end);
}

SlEventResult
sl_event_parse_next (SlEvent *event, SlHabits *habits, const char *p, const char *end)
{
  return parse_event (event, habits, p, end);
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
