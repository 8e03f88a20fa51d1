#include "readers/trace-event/sl-repair.h"

#include "readers/trace-event/sl-event.h"

#define MAX_BARE_LENGTH 256

/* How far past a doubtful end of damage a sure one is sought. The cost stays linear. */
#define LOOK_AHEAD 1024
#define LOOK_AHEAD_FACTOR 8

/* Each function takes a token's first byte, and returns the byte after it or NULL. */

static void
note (SlRepair *self, SlRepairKind kind, const char *at)
{
  if (self->places[kind] == NULL)
    self->places[kind] = at;
}

static const char *
skip_space (SlRepair *self, const char *p)
{
  p = sl_json_skip_space (p);
  self->met_end |= p >= self->end;
  return p;
}

/* Returns the start of the value. */
static const char *
skip_key (SlRepair *self, const char *p, SlSlice *key)
{
  SlJsonLexer lexer = { .end = self->end };
  const char *value = sl_json_skip_key (&lexer, p, key);

  self->met_end |= value == self->end || lexer.error_at == self->end;
  return value;
}

static gboolean
is_quoted_key (SlRepair *self, const char *p)
{
  p = skip_space (self, p);
  return *p == '"' && skip_key (self, p, &(SlSlice){ 0 }) != NULL;
}

static gboolean
ends_member (SlRepair *self, const char *p)
{
  p = skip_space (self, p);
  if (*p != ',')
    return *p == '}';
  p = skip_space (self, p + 1);
  return *p == '}' || skip_key (self, p, &(SlSlice){ 0 }) != NULL;
}

static const char *
copy_sound_value (SlRepair *self, const char *p)
{
  SlJsonLexer lexer = { .end = self->end };
  const char *end = sl_json_skip_value (&lexer, p);

  self->met_end |= lexer.error_at == self->end;
  if (end == NULL || !ends_member (self, end))
    return NULL;
  g_string_append_len (self->out, p, end - p);
  return end;
}

static const char *
mend_decimal_comma (SlRepair *self, const char *p)
{
  const char *comma = sl_json_skip_digits (p + (*p == '-'));
  const char *end = comma + 1;
  gsize start = self->out->len;

  if (*comma != ',')
    return NULL;
  while (sl_json_is_word_byte (*end))
    end++;
  if (!ends_member (self, end))
    return NULL;
  g_string_append_len (self->out, p, end - p)->str[start + (gsize) (comma - p)] = '.';
  if (!sl_json_is_number (self->out->str + start, (gsize) (end - p)))
    {
      g_string_truncate (self->out, start);
      return NULL;
    }
  note (self, SL_REPAIR_DECIMAL_COMMA, comma);
  return end;
}

static const char *
mend_bare_text (SlRepair *self, const char *p)
{
  const char *end = p;
  g_autofree char *text = NULL;

  while (end - p < MAX_BARE_LENGTH && (guint8) *end >= ' ' && strchr ("\"{}[]:,", *end) == NULL)
    end++;
  if (!ends_member (self, end) || end == p)
    return NULL;
  text = g_strchomp (g_utf8_make_valid (p, end - p));
  sl_json_write_string (self->out, text, -1);
  note (self, SL_REPAIR_BARE_TEXT, p);
  return end;
}

static const char *
mend_value (SlRepair *self, const char *p)
{
  const char *end = copy_sound_value (self, p);

  if (end == NULL)
    end = mend_decimal_comma (self, p);
  return end != NULL ? end : mend_bare_text (self, p);
}

/* The field that the key after the comma or brace at @p stands for. */
static SlField
peek_field (SlRepair *self, const char *p)
{
  SlSlice key;

  return skip_key (self, skip_space (self, p + 1), &key) != NULL ? sl_event_field_for_key (key)
                                                                 : SL_FIELD_OTHER;
}

static gboolean
may_end_damage (SlRepair *self, const char *p)
{
  if (*p == ',')
    return is_quoted_key (self, p + 1);
  p = skip_space (self, p + 1);
  return p >= self->end || *p == '}' || (*p == ',' && is_quoted_key (self, p + 1));
}

/* Finds the comma or brace after the damaged member at @start. That is sure where its quotes and
 * braces are balanced. The keys of another event stop the search. */
static const char *
skip_damage (SlRepair *self, const char *start)
{
  const char *doubtful = NULL;
  gboolean in_string = FALSE;
  int depth = 0;

  for (const char *p = start; p < self->end; p++)
    {
      SlField field = *p == ',' || *p == '{' ? peek_field (self, p) : SL_FIELD_OTHER;
      gboolean is_event_key = field == SL_FIELD_PH || field == SL_FIELD_ARGS;
      gboolean may_end = (*p == ',' || *p == '}') && may_end_damage (self, p);

      if (may_end && field == SL_FIELD_TRACE_EVENTS)
        return doubtful != NULL ? doubtful : p;
      if (may_end && depth == 0 && !in_string)
        return p;
      if (may_end && doubtful == NULL &&
          (depth == 0 || (!is_event_key && *sl_json_byte_before (p, start) == '"')))
        doubtful = p;
      if (is_event_key || field == SL_FIELD_TRACE_EVENTS ||
          (doubtful != NULL &&
           (depth < -1 || p - doubtful > LOOK_AHEAD + LOOK_AHEAD_FACTOR * (doubtful - start))))
        return doubtful;
      in_string ^= *p == '"';
      depth += (*p == '{') - (*p == '}');
      p += *p == '\\' && (p[1] == '"' || p[1] == '\\');
    }
  self->met_end = TRUE;
  return doubtful;
}

static const char *
drop_member (SlRepair *self, const char *p, gsize kept_length)
{
  g_string_truncate (self->out, kept_length);
  note (self, SL_REPAIR_DROPPED_MEMBER, p);
  return skip_damage (self, p);
}

/* Returns the start of the value. */
static const char *
copy_key (SlRepair *self, const char *p, SlField *field)
{
  SlSlice key;
  const char *value = skip_key (self, p, &key);

  *field = value != NULL ? sl_event_field_for_key (key) : SL_FIELD_OTHER;
  if (value != NULL && self->out->len > 0 && self->out->str[self->out->len - 1] != '{')
    g_string_append_c (self->out, ',');
  if (value != NULL)
    g_string_append_c (g_string_append_len (self->out, key.data, (gssize) key.length), ':');
  return value;
}

/* Moves from the end of a member to the next one, or to the closing brace. */
static const char *
skip_comma (SlRepair *self, const char *p)
{
  p = skip_space (self, p);
  return *p == ',' ? skip_space (self, p + 1) : p;
}

static const char *
mend_object (SlRepair *self, const char *p)
{
  g_string_append_c (self->out, '{');
  for (p = skip_space (self, p + 1); *p != '}'; p = skip_comma (self, p))
    {
      gsize length = self->out->len;
      SlField field;
      const char *value = copy_key (self, p, &field);
      const char *end = value != NULL ? mend_value (self, value) : NULL;

      /* These keys show that the object was left open. */
      if (field == SL_FIELD_TRACE_EVENTS || (end == NULL && field == SL_FIELD_ARGS))
        return NULL;
      if ((p = end != NULL ? end : drop_member (self, p, length)) == NULL)
        return NULL;
    }
  g_string_append_c (self->out, '}');
  return p + 1;
}

/* An object keeps its sound members. */
static const char *
mend_any_value (SlRepair *self, const char *p)
{
  const char *end = mend_value (self, p);
  SlRepair before = *self;

  if (end != NULL || *p != '{')
    return end;
  if ((end = mend_object (self, p)) != NULL && ends_member (self, end))
    return end;
  memcpy (self->places, before.places, sizeof self->places);
  return NULL;
}

static void
begin (SlRepair *self)
{
  *self = (SlRepair){ self->end, self->is_last, .out = g_string_truncate (self->out, 0) };
}

static SlRepairResult
conclude (SlRepair *self, SlRepairResult result)
{
  return self->met_end && !self->is_last ? SL_REPAIR_NEEDS_MORE : result;
}

SlRepairResult
sl_repair_event (SlRepair *self, const char *p, gboolean may_be_wrapper)
{
  gboolean is_whole = TRUE;
  guint32 seen = 0;

  begin (self);
  g_string_append_c (self->out, '{');
  for (p = skip_space (self, p + 1); *p != '}'; p = skip_comma (self, p))
    {
      gsize length = self->out->len;
      SlField field;
      const char *value = copy_key (self, p, &field);
      const char *end = NULL;

      if (field == SL_FIELD_TRACE_EVENTS)
        return conclude (self, may_be_wrapper ? SL_REPAIR_WRAPPER : SL_REPAIR_FAILED);

      /* A field that comes twice shows two events that have run together. */
      if (field != SL_FIELD_OTHER && (seen >> field & 1))
        return conclude (self, SL_REPAIR_FAILED);
      seen |= 1U << field;
      if (value != NULL)
        end = field == SL_FIELD_ARGS ? mend_any_value (self, value) : mend_value (self, value);
      is_whole &= end != NULL || (field == SL_FIELD_ARGS && *value != '{');
      if (!is_whole && (!may_be_wrapper || (seen >> SL_FIELD_PH & 1)))
        return conclude (self, SL_REPAIR_FAILED);
      if ((p = end != NULL ? end : drop_member (self, p, length)) == NULL)
        return conclude (self, SL_REPAIR_FAILED);
    }
  g_string_append_c (self->out, '}');
  self->next = p + 1;
  return conclude (self, is_whole && (seen >> SL_FIELD_PH & 1) ? SL_REPAIR_DONE : SL_REPAIR_FAILED);
}

SlRepairResult
sl_repair_member (SlRepair *self, const char *p)
{
  const char *value;
  SlField field;

  begin (self);
  value = copy_key (self, p, &field);
  self->next = value != NULL ? mend_any_value (self, value) : NULL;
  if (self->next == NULL)
    self->next = drop_member (self, p, 0);
  return conclude (self, self->next != NULL ? SL_REPAIR_DONE : SL_REPAIR_FAILED);
}
