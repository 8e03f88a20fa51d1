#include "readers/trace-event/sl-scanner.h"

#define MAX_CONTAINERS 8
#define MAX_GUESSES 256

/* Each object that is open at a fault is read up to it, so only this many of them are tried. */
#define MAX_TRIES_PER_FAULT 4

/* Each step returns where the next one starts, or NULL if it needs more text. */
typedef struct
{
  SlScanState *state;
  const char *end;
  gboolean last;
  const SlScanVisitor *visitor;
  gpointer data;
  SlEvent event;
  SlRepair repair;
  SlHabits habits;
} Scan;

static gboolean
in_object (const SlScanState *state)
{
  return state->depth > 0 && (state->objects >> (state->depth - 1) & 1) != 0;
}

static void
open_container (Scan *scan, gboolean is_object)
{
  SlScanState *state = scan->state;

  /* Wrappers beyond all reason are forgotten; their closers will be skipped as damage. */
  if (state->depth == MAX_CONTAINERS)
    *state = (SlScanState){ 0 };
  state->objects |= (guint8) (is_object << state->depth);
  state->depth++;
  state->needs_comma = FALSE;
  if (is_object && scan->visitor->wrapper != NULL)
    scan->visitor->wrapper (scan->data);
}

static void
close_container (SlScanState *state)
{
  state->depth--;
  state->objects &= (guint8) ((1U << state->depth) - 1);
  state->needs_comma = state->depth > 0;
}

static void
report (Scan *scan, SlDamage damage, const char *at, const char *start, const char *end)
{
  if (scan->visitor->damage != NULL)
    scan->visitor->damage (damage, MIN (at, end), (SlSlice){ start, (gsize) (end - start) },
                           scan->data);
}

static void
report_byte (Scan *scan, SlDamage damage, const char *at)
{
  report (scan, damage, at, at, at + 1);
}

/* The flaws of repaired text are placed at the start of what was @written. */
static inline void
report_flaw (Scan *scan, const SlJsonLexer *lexer, SlSlice written, gboolean is_repaired)
{
  if (G_UNLIKELY (lexer->flaw != SL_JSON_FLAW_NONE) && scan->visitor->flaw != NULL)
    scan->visitor->flaw (lexer->flaw, is_repaired ? written.data : lexer->flaw_at, written,
                         scan->data);
}

static void
report_repairs (Scan *scan, const char *start, SlDamage dropped)
{
  const SlDamage damages[SL_N_REPAIR_KINDS] = { SL_DAMAGE_DECIMAL_COMMA, SL_DAMAGE_BARE_TEXT,
                                                dropped };

  for (SlRepairKind kind = 0; kind < SL_N_REPAIR_KINDS; kind++)
    if (scan->repair.places[kind] != NULL)
      report (scan, damages[kind], scan->repair.places[kind], start, scan->repair.next);
}

/* For the object at @p, which the event in hand failed to be. */
static SlRepairResult
repair_event (Scan *scan, const char *p, gboolean may_be_wrapper)
{
  const SlJsonLexer *lexer = &scan->event.lexer;

  if (lexer->error_at == scan->end && !scan->last)
    return SL_REPAIR_NEEDS_MORE;
  if (lexer->too_deep || *p != '{')
    return SL_REPAIR_FAILED;
  return sl_event_repair (&scan->event, &scan->repair, p, may_be_wrapper);
}

static gboolean
is_member_value (const char *p, const char *limit)
{
  const char *colon = sl_json_byte_before (p, limit);

  return *colon == ':' && *sl_json_byte_before (colon, limit) == '"';
}

/* The next event or wrapper after the damage at @start, or whatever the end of the text cuts off.
 * NULL if there is neither. */
static const char *
find_next_event (Scan *scan, const char *start, const char *p)
{
  SlEvent *event = &scan->event;
  const char *fault = start;
  guint tries = 0;

  while (p < scan->end && (p = memchr (p, '{', (gsize) (scan->end - p))) != NULL)
    {
      SlEventResult result;
      SlRepairResult repair;

      if (*sl_json_skip_space (p + 1) != '"' || is_member_value (p, start))
        {
          p++;
          continue;
        }
      result = sl_event_parse (event, p, scan->end);
      if (result == SL_EVENT_WRAPPER ||
          (result == SL_EVENT_OK && sl_event_has (event, SL_FIELD_PH)))
        return p;
      if (result == SL_EVENT_OK)
        p += event->text.length;
      else if ((repair = repair_event (scan, p, FALSE)) == SL_REPAIR_NEEDS_MORE)
        return NULL;
      else if (repair != SL_REPAIR_FAILED || event->lexer.error_at == scan->end)
        return p;
      else
        {
          tries = event->lexer.error_at > fault ? 1 : tries + (event->lexer.error_at == fault);
          fault = MAX (fault, event->lexer.error_at);
          p = event->lexer.too_deep || tries >= MAX_TRIES_PER_FAULT ? event->lexer.error_at : p + 1;
        }
    }
  return NULL;
}

static gboolean
is_end_of_wrapper (const char *p, const char *end)
{
  SlJsonLexer lexer = { .end = end };
  SlSlice key;

  while ((p = sl_json_skip_comma (&lexer, p, '}')) != NULL && *p != '}')
    if ((p = sl_json_skip_key (&lexer, p, &key)) == NULL ||
        (p = sl_json_skip_value (&lexer, p)) == NULL)
      return FALSE;
  return p != NULL && sl_json_skip_space (p + 1) == end;
}

/* After a damaged last event, the members that follow the array are still worth having. */
static const char *
find_end_of_events (const Scan *scan, const char *p)
{
  if (scan->state->depth != 2 || in_object (scan->state))
    return NULL;
  for (guint i = 0; i < MAX_GUESSES && (p = memchr (p, ']', (gsize) (scan->end - p))) != NULL; i++)
    if (is_end_of_wrapper (++p, scan->end))
      return p - 1;
  return NULL;
}

/* Opens the containers whose start the damage swallowed. */
static void
reenter (Scan *scan, const char *start, const char *resume)
{
  const char *before = sl_json_byte_before (resume, start);

  if (scan->state->depth == 0 && *before == '[' && is_member_value (before, start))
    open_container (scan, TRUE);
  if (in_object (scan->state) || (scan->state->depth == 0 && (*before == '[' || *before == ',')))
    open_container (scan, FALSE);
  scan->state->needs_comma = FALSE;
}

static const char *
recover (Scan *scan, const char *start, SlDamage damage, const char *at)
{
  const char *resume = NULL;

  if (at == scan->end)
    {
      damage = SL_DAMAGE_CUT;
      at = start;
    }
  else
    resume = find_next_event (scan, start, damage == SL_DAMAGE_TOO_DEEP ? at : start + 1);
  if (resume == NULL && !scan->last)
    return NULL;

  if (resume != NULL)
    reenter (scan, start, resume);
  else if (damage == SL_DAMAGE_CUT || (resume = find_end_of_events (scan, start)) == NULL)
    {
      *scan->state = (SlScanState){ 0 };
      resume = scan->end;
    }
  report (scan, damage, at, start, resume);
  return resume;
}

static const char *
recover_from_lexer (Scan *scan, const char *start, const SlJsonLexer *lexer)
{
  return recover (scan, start, lexer->too_deep ? SL_DAMAGE_TOO_DEEP : SL_DAMAGE_SYNTAX,
                  lexer->error_at);
}

static void
begin_member (Scan *scan, const char *start)
{
  if (scan->state->needs_comma)
    report_byte (scan, SL_DAMAGE_MISSING_COMMA, start);
  scan->state->needs_comma = TRUE;
}

/* The end of the whole entries of a cut list or object. A last number may lack digits. */
static const char *
skip_whole_entries (const char *value, const char *end)
{
  SlJsonLexer lexer = { .end = end };
  const char *whole = value + 1;
  SlSlice key;

  for (const char *p = value; p == value || *p == ',';)
    {
      p = sl_json_skip_space (p + 1);
      if ((*value == '{' && (p = sl_json_skip_key (&lexer, p, &key)) == NULL) ||
          (p = sl_json_skip_value (&lexer, p)) == NULL)
        break;
      if (p < end || p[-1] == '}')
        whole = p;
      p = sl_json_skip_space (p);
    }
  return whole;
}

static gboolean
holds_stacks (SlSlice key, const char *value)
{
  key = sl_json_unquote (key);
  if (*value == '[')
    return sl_slice_equal (key, "timeDeltas") || sl_slice_equal (key, "samples");
  return *value == '{' && sl_slice_equal (key, "stackFrames");
}

/* A profile's samples are in members, not events. Hands on the whole entries of such a member that
 * is cut, and returns where the rest starts. NULL for any other, or if it has swallowed events. */
static const char *
save_cut_stacks (Scan *scan, const char *start)
{
  SlSlice key;
  const char *value = sl_json_skip_key (&(SlJsonLexer){ .end = scan->end }, start, &key);
  const char *rest;
  GString *whole = scan->repair.out;

  if (value == NULL || !holds_stacks (key, value) ||
      sl_json_shows_key ((SlSlice){ value, (gsize) (scan->end - value) }, "\"ph\""))
    return NULL;
  rest = skip_whole_entries (value, scan->end);
  g_string_append_len (g_string_truncate (whole, 0), value, rest - value);
  g_string_append_c (whole, *value == '{' ? '}' : ']');
  if (scan->visitor->member != NULL)
    scan->visitor->member (key, sl_json_pad_string (whole), scan->data);
  return rest;
}

/* @lexer has failed at the member. */
static const char *
scan_damaged_member (Scan *scan, const char *start, const SlJsonLexer *lexer)
{
  SlRepairResult result = SL_REPAIR_FAILED;
  SlJsonLexer again;
  SlSlice text;
  SlSlice key;
  const char *value;
  const char *rest;

  if (lexer->error_at == scan->end && !scan->last)
    return NULL;
  if (lexer->error_at == scan->end && (rest = save_cut_stacks (scan, start)) != NULL)
    return recover_from_lexer (scan, rest, lexer);
  if (*start == '"')
    result = sl_repair_member (&scan->repair, start);
  if (result != SL_REPAIR_DONE)
    return result == SL_REPAIR_FAILED ? recover_from_lexer (scan, start, lexer) : NULL;

  begin_member (scan, start);
  report_repairs (scan, start, lexer->too_deep ? SL_DAMAGE_TOO_DEEP : SL_DAMAGE_MEMBER);
  text = sl_json_pad_string (scan->repair.out);
  again = (SlJsonLexer){ .end = text.data + text.length };
  if (scan->visitor->member != NULL && (value = sl_json_skip_key (&again, text.data, &key)) != NULL)
    scan->visitor->member (key, (SlSlice){ value, (gsize) (again.end - value) }, scan->data);
  return scan->repair.next;
}

/* Whether a value really ends at @p, and not at a stray quote or a decimal comma. */
static gboolean
check_end_of_member (Scan *scan, SlJsonLexer *lexer, const char *p)
{
  SlJsonLexer ahead = { .end = scan->end };
  const char *next = sl_json_skip_space (p);
  gboolean has_comma = *next == ',';
  SlSlice key;

  next = has_comma ? sl_json_skip_space (next + 1) : next;
  if (*next == '}' || *next == '{' || *next == ',' || sl_json_skip_key (&ahead, next, &key) != NULL)
    return TRUE;
  lexer->error_at = ahead.error_at == scan->end ? scan->end : next;
  if (ahead.error_at == scan->end)
    return scan->last;
  return has_comma && *next == '"';
}

static const char *
scan_member (Scan *scan, const char *start)
{
  SlJsonLexer lexer = { .end = scan->end };
  SlSlice key;
  const char *value = sl_json_skip_key (&lexer, start, &key);
  gboolean holds_events = value != NULL && sl_event_field_for_key (key) == SL_FIELD_TRACE_EVENTS &&
                          !sl_key_is_system_events (key);
  const char *end = NULL;

  if (holds_events && (*value == '[' || *value == '{'))
    end = value + 1;
  else if (value == NULL || (end = sl_json_skip_value (&lexer, value)) == NULL ||
           !check_end_of_member (scan, &lexer, end))
    return holds_events ? recover_from_lexer (scan, start, &lexer)
                        : scan_damaged_member (scan, start, &lexer);

  begin_member (scan, start);
  if (!holds_events)
    report_flaw (scan, &lexer, (SlSlice){ start, (gsize) (end - start) }, FALSE);
  if (!holds_events && scan->visitor->member != NULL)
    scan->visitor->member (key, (SlSlice){ value, (gsize) (end - value) }, scan->data);
  if (holds_events && *value == '{')
    report (scan, SL_DAMAGE_WRAPPED_TWICE, value, start, end);
  if (holds_events && (*value == '[' || *value == '{'))
    open_container (scan, *value == '{');
  return end;
}

static inline const char *
visit_event (Scan *scan, const char *start)
{
  const SlEvent *event = &scan->event;

  if (G_UNLIKELY (scan->state->needs_comma))
    report_byte (scan, SL_DAMAGE_MISSING_COMMA, start);
  scan->state->needs_comma = scan->state->depth > 0;
  report_flaw (scan, &event->lexer, event->written, sl_event_is_repaired (event));
  scan->visitor->event (event, scan->data);
  return start + event->written.length;
}

static const char *
open_wrapper (Scan *scan, const char *start)
{
  if (scan->state->depth > 0)
    report_byte (scan, SL_DAMAGE_WRAPPED_TWICE, start);
  open_container (scan, TRUE);
  return start + 1;
}

static const char *
scan_damaged_event (Scan *scan, const char *start)
{
  switch (repair_event (scan, start, scan->state->depth == 0))
    {
    case SL_REPAIR_DONE:
      report_repairs (scan, start, SL_DAMAGE_ARGUMENT);
      return visit_event (scan, start);
    case SL_REPAIR_WRAPPER:
      return open_wrapper (scan, start);
    case SL_REPAIR_FAILED:
      return recover_from_lexer (scan, start, &scan->event.lexer);
    default:
      return NULL;
    }
}

G_ALWAYS_INLINE static inline const char *
scan_event (Scan *scan, const char *start)
{
  SlEventResult result = sl_event_parse_next (&scan->event, &scan->habits, start, scan->end);

  if (G_LIKELY (result == SL_EVENT_OK))
    return visit_event (scan, start);
  return result == SL_EVENT_WRAPPER ? open_wrapper (scan, start) : scan_damaged_event (scan, start);
}

/* A value other than an object counts only where commas show that it is an element. */
static const char *
scan_other_element (Scan *scan, const char *start)
{
  const char *next;

  if (scan->state->needs_comma)
    return recover (scan, start, SL_DAMAGE_SYNTAX, start);
  if (sl_event_parse (&scan->event, start, scan->end) != SL_EVENT_OK)
    return recover_from_lexer (scan, start, &scan->event.lexer);
  next = sl_json_skip_space (start + scan->event.text.length);
  if (*next != ',' && *next != ']')
    return recover (scan, start, SL_DAMAGE_SYNTAX, next);
  return scan_event (scan, start);
}

/* The bracket of "[INFO] ..." opens no array. */
static const char *
scan_bracket (Scan *scan, const char *start)
{
  const char *next = sl_json_skip_space (start + 1);
  gboolean is_outermost = scan->state->depth == 0;

  if (next == scan->end && !scan->last)
    return NULL;
  if (!is_outermost && *next != '{')
    return scan_other_element (scan, start);
  if (next != scan->end && *next != '{' && *next != ']' && *next != ',' && *next != '[')
    return recover (scan, start, SL_DAMAGE_NOT_JSON, start);
  if (!is_outermost)
    report_byte (scan, SL_DAMAGE_WRAPPED_TWICE, start);
  open_container (scan, FALSE);
  return start + 1;
}

static inline const char *
step (Scan *scan, const char *p)
{
  SlScanState *state = scan->state;
  gboolean object = in_object (state);

  if (*p == '{' && !object)
    return scan_event (scan, p);
  if (*p == ',')
    {
      if (G_UNLIKELY (!state->needs_comma && state->depth > 0))
        report_byte (scan, SL_DAMAGE_EXTRA_COMMA, p);
      state->needs_comma = FALSE;
      return p + 1;
    }
  if (state->depth > 0 && *p == (object ? '}' : ']'))
    {
      close_container (state);
      return p + 1;
    }
  if (object && *p == '{')
    {
      /* A stray bracket closed the array early. */
      report_byte (scan, SL_DAMAGE_MISSING_COMMA, p);
      open_container (scan, FALSE);
      return p;
    }
  if (object)
    return scan_member (scan, p);
  if (*p == '[')
    return scan_bracket (scan, p);
  return state->depth > 0 ? scan_other_element (scan, p) : recover (scan, p, SL_DAMAGE_NOT_JSON, p);
}

gsize
sl_scan (SlScanState *state,
         SlSlice text,
         gboolean last,
         const SlScanVisitor *visitor,
         gpointer data)
{
  g_autoptr (GString) repaired = g_string_new (NULL);
  const char *end = text.data + text.length;
  Scan scan = { state, end, last, visitor, data, .repair = { end, last, .out = repaired } };
  const char *p = text.data;

  while ((p = sl_json_skip_space (p)) < scan.end)
    {
      const char *next = step (&scan, p);

      if (next == NULL)
        return (gsize) (p - text.data);
      p = next;
    }
  if (last && state->objects != 0)
    report (&scan, SL_DAMAGE_UNCLOSED, p, p, p);
  return text.length;
}

gsize
sl_scan_guess_boundary (SlSlice text)
{
  const char *p = text.data + text.length;
  SlEvent event;

  for (guint guesses = 0; guesses < MAX_GUESSES;)
    {
      char before;

      if ((p = memrchr (text.data, '{', (gsize) (p - text.data))) == NULL)
        break;
      before = *sl_json_byte_before (p, text.data);
      if (before != ',' && before != '}')
        continue;
      if (sl_event_parse (&event, p, text.data + text.length) == SL_EVENT_OK &&
          sl_event_has (&event, SL_FIELD_PH))
        return (gsize) (p - text.data);
      guesses++;
    }
  return 0;
}
