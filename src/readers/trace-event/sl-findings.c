#include "readers/trace-event/sl-findings.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define EXCERPT_BEFORE 24
#define EXCERPT_AFTER 36

static const char *const messages[SL_N_FINDINGS] = {
  [SL_FINDING_DAMAGE + SL_DAMAGE_SYNTAX] = N_ ("skipped damaged JSON up to the next event"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_NOT_JSON] = N_ ("skipped text that is not trace JSON"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_TOO_DEEP] =
      N_ ("skipped JSON that is nested deeper than the limit of 512 levels"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_CUT] =
      N_ ("the file is cut off; skipped its last, incomplete entry"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_UNCLOSED] =
      N_ ("the file ends before its closing brace, so it may be cut off"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_EXTRA_COMMA] = N_ ("ignored an extra comma"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_MISSING_COMMA] = N_ ("read on where a comma is missing"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_WRAPPED_TWICE] = N_ ("read events that are wrapped twice"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_DECIMAL_COMMA] =
      N_ ("read a comma in a number as its decimal mark"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_BARE_TEXT] = N_ ("read a value that is not JSON as text"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_ARGUMENT] = N_ ("skipped a damaged argument, and kept its event"),
  [SL_FINDING_DAMAGE + SL_DAMAGE_MEMBER] = N_ ("skipped a damaged value outside the events"),
  [SL_FINDING_FLAW + SL_JSON_FLAW_CONTROL_CHARACTER] =
      N_ ("kept a raw control character in a string"),
  [SL_FINDING_FLAW + SL_JSON_FLAW_BACKSLASH] = N_ ("kept unescaped backslashes as they are"),
  [SL_FINDING_FLAW + SL_JSON_FLAW_NOT_UTF8] = N_ ("replaced bytes that are not UTF-8; if the file "
                                                  "has another encoding, name it with --encoding"),
  [SL_FINDING_FLAW + SL_JSON_FLAW_BARE_WORD] = N_ ("read a value that is not JSON as text"),
  [SL_FINDING_FLAW + SL_JSON_FLAW_UNQUOTED_KEY] = N_ ("read a key that has no quotes"),
  [SL_FINDING_NO_PHASE] = N_ ("skipped an entry that has no phase (ph)"),
  [SL_FINDING_NO_TIME] = N_ ("skipped an event that has no time (ts)"),
  [SL_FINDING_BAD_TIME] = N_ ("skipped an event whose time (ts) is not a number"),
  [SL_FINDING_BAD_DURATION] =
      N_ ("an interval's duration (dur) is not a number, so it is shown as unfinished"),
  [SL_FINDING_TIME_OVERFLOW] = N_ (
      "skipped an event whose time is too large; if the file counts nanoseconds, use --unit ns"),
};

void
sl_findings_begin (SlFindings *self, const char *file, SlBatch *batch, const char *text)
{
  *self = (SlFindings){ .file = file,
                        .batch = batch,
                        .text = text,
                        .counted_until = text,
                        .next_feed = strchrnul (text, '\n') };
}

guint64
sl_findings_get_line (SlFindings *self, const char *at)
{
  if (at >= self->counted_until && at <= self->next_feed)
    return self->n_lines + 1;
  if (at >= self->counted_until)
    self->n_lines += sl_bytes_count_lines (self->next_feed, at);
  else
    self->n_lines -= sl_bytes_count_lines (at, self->counted_until);
  self->counted_until = at;
  self->next_feed = strchrnul (at, '\n');
  return self->n_lines + 1;
}

static guint64
count_bytes_on_line (const SlFindings *self, const char *at)
{
  const char *feed =
      self->n_lines > 0 ? memrchr (self->text, '\n', (gsize) (at - self->text)) : NULL;

  return (guint64) (at - (feed != NULL ? feed + 1 : self->text));
}

static gboolean
continues_character (char byte)
{
  return ((guint8) byte & 0xc0) == 0x80;
}

static char *
make_excerpt (const char *at, SlSlice context)
{
  const char *limit = context.data + context.length;
  const char *start = at - MIN (at - context.data, EXCERPT_BEFORE);
  const char *end = at + MIN (limit - at, EXCERPT_AFTER);
  g_autoptr (GString) text = g_string_new (start > context.data ? "…" : "");

  if (context.length <= 1)
    return NULL;
  while (start < at && continues_character (*start))
    start++;
  while (end > at && end < limit && continues_character (*end))
    end--;
  for (const char *p = start; p < end; p++)
    if (*p == '\0')
      g_string_append (text, "␀");
    else if (!sl_json_is_space (*p))
      g_string_append_c (text, *p);
    else if (p + 1 < end && !sl_json_is_space (p[1]))
      g_string_append_c (text, ' ');
  g_string_append (text, end < limit ? "…" : "");
  return sl_printable (text->str, (gssize) text->len);
}

/* Text around the JSON, such as a program's log, holds no events unless it has their keys. */
static gboolean
costs_events (guint finding, SlSlice context)
{
  switch (finding)
    {
    case SL_FINDING_DAMAGE + SL_DAMAGE_NOT_JSON:
      return memmem (context.data, context.length, "\"ph\"", 4) != NULL ||
             memmem (context.data, context.length, "\"ts\"", 4) != NULL;
    case SL_FINDING_DAMAGE + SL_DAMAGE_SYNTAX:
    case SL_FINDING_DAMAGE + SL_DAMAGE_TOO_DEEP:
    case SL_FINDING_DAMAGE + SL_DAMAGE_CUT:
    case SL_FINDING_DAMAGE + SL_DAMAGE_UNCLOSED:
      return TRUE;
    default:
      return finding >= SL_FINDING_NO_PHASE;
    }
}

void
sl_findings_add (SlFindings *self, guint finding, const char *at, SlSlice context)
{
  g_autofree char *excerpt = NULL;
  SlPlace place;

  if (messages[finding] == NULL)
    return;
  if (!self->is_loss[finding] && costs_events (finding, context))
    {
      self->is_loss[finding] = TRUE;
      sl_problems_add_loss (self->batch->problems, self->file, _ (messages[finding]), NULL, 0);
    }
  if (++self->counts[finding] > SL_PROBLEM_MAX_PLACES)
    return;
  place.line = sl_findings_get_line (self, at);
  place.column = count_bytes_on_line (self, at) + 1;
  place.excerpt = excerpt = make_excerpt (at, context);
  sl_problems_add (self->batch->problems, self->file, _ (messages[finding]), &place, 1);
}

void
sl_findings_end (SlFindings *self, const char *end)
{
  for (guint finding = 0; finding < SL_N_FINDINGS; finding++)
    if (self->counts[finding] > SL_PROBLEM_MAX_PLACES)
      sl_problems_add (self->batch->problems, self->file, _ (messages[finding]), NULL,
                       self->counts[finding] - SL_PROBLEM_MAX_PLACES);
  self->batch->n_lines = sl_findings_get_line (self, end) - 1;
  self->batch->last_line_length = count_bytes_on_line (self, end);
}
