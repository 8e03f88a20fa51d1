#pragma once

#include "base/sl-bytes.h"

/* Finds where JSON tokens end, in place, forgiving what can be forgiven.
 *
 * Text must be followed by a NUL and SL_JSON_PADDING readable bytes in all. Each function takes the
 * token's first byte and returns the byte after it, or NULL with `error_at` set. An error at `end`
 * means that the text is cut off, and more of it might mend that. */

#define SL_JSON_PADDING 32
#define SL_JSON_MAX_DEPTH 512

typedef struct
{
  const char *data;
  gsize length;
} SlSlice;

/* Departures from strict JSON that lose nothing. */
typedef enum
{
  SL_JSON_FLAW_NONE,
  SL_JSON_FLAW_CONTROL_CHARACTER,
  SL_JSON_FLAW_BACKSLASH,
  SL_JSON_FLAW_NOT_UTF8,
  SL_JSON_FLAW_BARE_WORD,
  SL_JSON_FLAW_UNQUOTED_KEY,
  SL_JSON_FLAW_TRAILING_COMMA,
} SlJsonFlaw;

typedef struct
{
  const char *end;
  const char *error_at;
  const char *flaw_at;
  SlJsonFlaw flaw; /* the first one */
  gboolean too_deep;
  gboolean needs_decoding; /* some string is not its own plain text */
} SlJsonLexer;

const char *sl_json_skip_string_rest (SlJsonLexer *lexer, const char *p);
const char *sl_json_skip_word (SlJsonLexer *lexer, const char *p);
const char *sl_json_skip_bare_key (SlJsonLexer *lexer, const char *p);
const char *sl_json_skip_container (SlJsonLexer *lexer, const char *p);

/* The length of the escape sequence at the backslash @p, or 0 if it starts none. */
guint sl_json_escape_length (const char *p);
gboolean sl_json_is_number (const char *text, gsize length);
gboolean sl_json_is_strict_word (SlSlice word);

static inline const char *
sl_json_fail (SlJsonLexer *lexer, const char *p)
{
  lexer->error_at = MIN (p, lexer->end);
  return NULL;
}

static inline void
sl_json_note_flaw (SlJsonLexer *lexer, SlJsonFlaw flaw, const char *p)
{
  /* A trailing comma is not reported, so it must not hide a flaw that is. */
  if (lexer->flaw == SL_JSON_FLAW_NONE || lexer->flaw == SL_JSON_FLAW_TRAILING_COMMA)
    {
      lexer->flaw = flaw;
      lexer->flaw_at = p;
    }
}

static inline gboolean
sl_json_is_space (char c)
{
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline gboolean
sl_json_is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '.' || c == '-' || c == '+' || c == '_' || c == '#' ||
         c == '(' || c == ')' || c == '$';
}

static inline const char *
sl_json_skip_space (const char *p)
{
  if (G_LIKELY ((guint8) *p > ' '))
    return p;
  if (*p == ' ' && (guint8) p[1] > ' ')
    return p + 1;
  while (sl_json_is_space (*p))
    p += 1 + __builtin_ctz (~sl_bytes_equal (p + 1, ' '));
  return p;
}

/* The last byte before @p that is not space, but not before @limit. */
static inline const char *
sl_json_byte_before (const char *p, const char *limit)
{
  while (p > limit && sl_json_is_space (*--p))
    continue;
  return p;
}

static inline const char *
sl_json_skip_string (SlJsonLexer *lexer, const char *p)
{
  guint stops;

  for (p++; (stops = sl_bytes_string_stops (p)) == 0;)
    p += SL_BYTES_WIDTH;
  p += __builtin_ctz (stops);
  return G_LIKELY (*p == '"') ? p + 1 : sl_json_skip_string_rest (lexer, p);
}

static inline const char *
sl_json_skip_digits (const char *p)
{
  guint count = (guint) __builtin_ctz (~sl_bytes_digits (p));

  p += count;
  if (G_UNLIKELY (count == SL_BYTES_WIDTH))
    while (g_ascii_isdigit (*p))
      p++;
  return p;
}

G_ALWAYS_INLINE static inline const char *
sl_json_skip_value (SlJsonLexer *lexer, const char *p)
{
  if (*p == '"')
    return sl_json_skip_string (lexer, p);
  if ((guint8) (*p - '0') <= 9)
    {
      const char *end = *p == '0' ? p + 1 : sl_json_skip_digits (p);

      if (*end == '.' && (guint8) (end[1] - '0') <= 9)
        end = sl_json_skip_digits (end + 1);
      if (G_LIKELY (*end == ',') || *end == '}' || *end == ']' || *end == '\n')
        return end;
    }
  else if (*p == '{' || *p == '[')
    return p[1] == *p + ('}' - '{') ? p + 2 : sl_json_skip_container (lexer, p);
  return sl_json_skip_word (lexer, p);
}

/* Skips a key, its colon and the space around that. Returns the start of the value. */
static inline const char *
sl_json_skip_key (SlJsonLexer *lexer, const char *p, SlSlice *key)
{
  const char *end =
      G_LIKELY (*p == '"') ? sl_json_skip_string (lexer, p) : sl_json_skip_bare_key (lexer, p);

  if (G_UNLIKELY (end == NULL))
    return NULL;
  *key = (SlSlice){ p, (gsize) (end - p) };
  if (G_UNLIKELY (*end != ':') && *(end = sl_json_skip_space (end)) != ':')
    return sl_json_fail (lexer, end);
  return sl_json_skip_space (end + 1);
}

/* Moves from the end of a value to the next member or element, or to @closer. */
static inline const char *
sl_json_skip_comma (SlJsonLexer *lexer, const char *p, char closer)
{
  if (*p != ',')
    p = sl_json_skip_space (p);
  if (*p != ',')
    return *p == closer ? p : sl_json_fail (lexer, p);
  p = sl_json_skip_space (p + 1);
  if (G_UNLIKELY (*p == closer))
    sl_json_note_flaw (lexer, SL_JSON_FLAW_TRAILING_COMMA, p);
  return p;
}
