#include "base/sl-json-lexer.h"

#include <string.h>

guint
sl_json_escape_length (const char *p)
{
  if (p[1] == 'u')
    return g_ascii_isxdigit (p[2]) && g_ascii_isxdigit (p[3]) && g_ascii_isxdigit (p[4]) &&
                   g_ascii_isxdigit (p[5])
               ? 6
               : 0;
  return p[1] != '\0' && strchr ("\"\\/bfnrt", p[1]) != NULL ? 2 : 0;
}

static const char *
skip_non_ascii (SlJsonLexer *lexer, const char *p)
{
  const char *end = p;
  const char *invalid;

  while ((guint8) *end >= 0x80)
    end++;
  if (!g_utf8_validate_len (p, (gsize) (end - p), &invalid))
    {
      sl_json_note_flaw (lexer, SL_JSON_FLAW_NOT_UTF8, invalid);
      lexer->needs_decoding = TRUE;
    }
  return end;
}

static const char *
skip_escape_or_control (SlJsonLexer *lexer, const char *p)
{
  guint length = *p == '\\' ? sl_json_escape_length (p) : 0;

  lexer->needs_decoding = TRUE;
  if (length > 0)
    return p + length;
  sl_json_note_flaw (lexer, *p == '\\' ? SL_JSON_FLAW_BACKSLASH : SL_JSON_FLAW_CONTROL_CHARACTER,
                     p);
  return p + 1;
}

const char *
sl_json_skip_string_rest (SlJsonLexer *lexer, const char *p)
{
  while (*p != '"')
    {
      guint stops;

      if (p >= lexer->end)
        return sl_json_fail (lexer, p);
      p = (guint8) *p >= 0x80 ? skip_non_ascii (lexer, p) : skip_escape_or_control (lexer, p);
      while ((stops = sl_bytes_string_stops (p)) == 0)
        p += SL_BYTES_WIDTH;
      p += __builtin_ctz (stops);
    }
  return p + 1;
}

static gboolean
take_digits (const char **p, const char *end)
{
  const char *start = *p;

  while (*p < end && g_ascii_isdigit (**p))
    (*p)++;
  return *p > start;
}

static gboolean
take_either (const char **p, const char *end, char one, char other)
{
  gboolean found = *p < end && (**p == one || **p == other);

  *p += found;
  return found;
}

gboolean
sl_json_is_number (const char *text, gsize length)
{
  const char *end = text + length;
  const char *p = text;

  take_either (&p, end, '-', '-');
  if (!take_either (&p, end, '0', '0') && !take_digits (&p, end))
    return FALSE;
  if (take_either (&p, end, '.', '.') && !take_digits (&p, end))
    return FALSE;
  if (take_either (&p, end, 'e', 'E'))
    {
      take_either (&p, end, '+', '-');
      return take_digits (&p, end) && p == end;
    }
  return p == end;
}

gboolean
sl_json_is_strict_word (SlSlice word)
{
  if (word.length == 4 &&
      (memcmp (word.data, "true", 4) == 0 || memcmp (word.data, "null", 4) == 0))
    return TRUE;
  if (word.length == 5 && memcmp (word.data, "false", 5) == 0)
    return TRUE;
  return sl_json_is_number (word.data, word.length);
}

static const char *
skip_word_bytes (SlJsonLexer *lexer, const char *start)
{
  const char *p = start;

  while (sl_json_is_word_byte (*p))
    p++;
  return p == start || p >= lexer->end ? sl_json_fail (lexer, p) : p;
}

const char *
sl_json_skip_word (SlJsonLexer *lexer, const char *p)
{
  const char *end = skip_word_bytes (lexer, p);

  if (end != NULL && !sl_json_is_strict_word ((SlSlice){ p, (gsize) (end - p) }))
    sl_json_note_flaw (lexer, SL_JSON_FLAW_BARE_WORD, p);
  return end;
}

const char *
sl_json_skip_bare_key (SlJsonLexer *lexer, const char *p)
{
  sl_json_note_flaw (lexer, SL_JSON_FLAW_UNQUOTED_KEY, p);
  return skip_word_bytes (lexer, p);
}

const char *
sl_json_skip_container (SlJsonLexer *lexer, const char *p)
{
  char closers[SL_JSON_MAX_DEPTH];
  guint depth = 0;
  char closer = '\0';

  for (;;)
    {
      SlSlice key;

      if (*p != '{' && *p != '[')
        {
          p = sl_json_skip_value (lexer, p);
          p = p != NULL ? sl_json_skip_comma (lexer, p, closer) : NULL;
        }
      else if (depth < SL_JSON_MAX_DEPTH)
        {
          closers[depth++] = closer;
          closer = *p == '{' ? '}' : ']';
          p = sl_json_skip_space (p + 1);
        }
      else
        {
          lexer->too_deep = TRUE;
          return sl_json_fail (lexer, p);
        }

      while (p != NULL && *p == closer)
        {
          if (depth <= 1)
            return p + 1;
          closer = closers[--depth];
          p = sl_json_skip_comma (lexer, p + 1, closer);
        }
      if (p != NULL && closer == '}')
        p = sl_json_skip_key (lexer, p, &key);
      if (p == NULL)
        return NULL;
    }
}
