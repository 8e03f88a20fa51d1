#include "base/sl-json.h"

#include <math.h>

#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd

char *
sl_json_pad (const char *text, gsize length)
{
  char *padded = g_malloc (length + SL_JSON_PADDING);

  memcpy (padded, text, length);
  memset (padded + length, 0, SL_JSON_PADDING);
  return padded;
}

SlSlice
sl_json_pad_string (GString *text)
{
  gsize length = text->len;

  g_string_set_size (text, length + SL_JSON_PADDING);
  memset (text->str + length, 0, SL_JSON_PADDING);
  g_string_truncate (text, length);
  return (SlSlice){ text->str, length };
}

gboolean
sl_slice_equal (SlSlice slice, const char *text)
{
  return slice.data != NULL && slice.length == strlen (text) &&
         memcmp (slice.data, text, slice.length) == 0;
}

/* One backslash that starts no escape shows that the writer escaped none: C:\new\model. */
static gboolean
has_literal_backslashes (const char *p, const char *end)
{
  while (p < end && (p = memchr (p, '\\', (gsize) (end - p))) != NULL)
    {
      guint length = sl_json_escape_length (p);

      if (length == 0)
        return TRUE;
      p += length;
    }
  return FALSE;
}

static gunichar
read_code_unit (const char *escape)
{
  gunichar unit = 0;

  for (guint i = 2; i < 6; i++)
    unit = unit << 4 | (gunichar) g_ascii_xdigit_value (escape[i]);
  return unit;
}

static const char *
decode_escape (const char *p, GString *out)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  gunichar character;

  if (p[1] != 'u')
    {
      g_string_append_c (out, meanings[strchr (letters, p[1]) - letters]);
      return p + 2;
    }
  character = read_code_unit (p);
  p += 6;
  if (character >> 10 == 0x36 && *p == '\\' && sl_json_escape_length (p) == 6 &&
      read_code_unit (p) >> 10 == 0x37)
    {
      character = 0x10000 + ((character & 0x3ff) << 10) + (read_code_unit (p) & 0x3ff);
      p += 6;
    }
  if (character == 0 || !g_unichar_validate (character))
    character = REPLACEMENT_CHARACTER;
  g_string_append_unichar (out, character);
  return p;
}

static void
append_valid (GString *out, const char *p, const char *end)
{
  const char *invalid;

  while (!g_utf8_validate_len (p, (gsize) (end - p), &invalid))
    {
      g_string_append_len (out, p, invalid - p);
      g_string_append_unichar (out, REPLACEMENT_CHARACTER);
      p = invalid + 1;
    }
  g_string_append_len (out, p, end - p);
}

void
sl_json_decode (SlSlice value, GString *out)
{
  SlSlice text = sl_json_unquote (value);
  const char *p = text.data;
  const char *backslash;
  const char *end;
  gboolean literal;

  if (p == NULL)
    return;
  end = p + text.length;
  literal = has_literal_backslashes (p, end);
  while (sl_json_is_string (value) && (backslash = memchr (p, '\\', (gsize) (end - p))) != NULL)
    {
      append_valid (out, p, backslash);
      if (literal && (backslash[1] != '"' || backslash + 1 == end))
        {
          g_string_append_c (out, '\\');
          p = backslash + 1;
        }
      else
        p = decode_escape (backslash, out);
    }
  append_valid (out, p, end);
}

char *
sl_json_dup_text (SlSlice value)
{
  GString *text = g_string_new (NULL);

  sl_json_decode (value, text);
  return g_string_free (text, FALSE);
}

gboolean
sl_json_text_equal (SlSlice value, const char *text)
{
  g_autofree char *decoded = NULL;

  if (value.data == NULL || memchr (value.data, '\\', value.length) == NULL)
    return sl_slice_equal (sl_json_unquote (value), text);
  decoded = sl_json_dup_text (value);
  return g_str_equal (decoded, text);
}

void
sl_json_iter_init (SlJsonIter *iter, SlSlice container)
{
  *iter = (SlJsonIter){ .closer = sl_json_is_object (container) ? '}' : ']' };
  if (sl_json_is_object (container) || sl_json_is_array (container))
    {
      iter->lexer.end = container.data + container.length;
      iter->next = sl_json_skip_space (container.data + 1);
    }
}

gboolean
sl_json_iter_next (SlJsonIter *iter, SlSlice *key, SlSlice *value)
{
  const char *start = iter->next;
  const char *end;

  *key = (SlSlice){ 0 };
  if (start == NULL || *start == iter->closer)
    return FALSE;
  if (iter->closer == '}' && (start = sl_json_skip_key (&iter->lexer, start, key)) == NULL)
    return FALSE;
  if ((end = sl_json_skip_value (&iter->lexer, start)) == NULL)
    return FALSE;
  *value = (SlSlice){ start, (gsize) (end - start) };
  iter->next = sl_json_skip_comma (&iter->lexer, end, iter->closer);
  return TRUE;
}

SlSlice
sl_json_get_member (SlSlice object, const char *key)
{
  SlSlice found = { 0 };
  SlSlice name;
  SlSlice value;
  SlJsonIter iter;

  sl_json_iter_init (&iter, object);
  while (sl_json_iter_next (&iter, &name, &value))
    if (sl_json_text_equal (name, key))
      found = value;
  return found;
}

gboolean
sl_json_shows_key (SlSlice text, const char *quoted)
{
  const char *end = text.data + text.length;
  gsize length = strlen (quoted);

  for (const char *p = text.data; (p = memmem (p, (gsize) (end - p), quoted, length)) != NULL;)
    {
      for (p += length; p < end && sl_json_is_space (*p);)
        p++;
      if (p < end && *p == ':')
        return TRUE;
    }
  return FALSE;
}

void
sl_json_write_string (GString *out, const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);
  const char *plain = text;

  g_string_append_c (out, '"');
  for (const char *p = text; p < end; p++)
    if (*p == '"' || *p == '\\' || (guint8) *p < ' ' || *p == '\x7f')
      {
        g_string_append_len (out, plain, p - plain);
        if (*p == '"' || *p == '\\')
          g_string_append_c (g_string_append_c (out, '\\'), *p);
        else
          g_string_append_printf (out, "\\u%04x", (guint) *p);
        plain = p + 1;
      }
  g_string_append_len (out, plain, end - plain);
  g_string_append_c (out, '"');
}

static const char *
write_strict_string (GString *out, const char *p, const char *limit)
{
  SlJsonLexer lexer = { .end = limit };
  const char *end = sl_json_skip_string (&lexer, p);
  g_autofree char *text = NULL;

  g_return_val_if_fail (end != NULL, limit);
  if (lexer.flaw == SL_JSON_FLAW_NONE)
    {
      g_string_append_len (out, p, end - p);
      return end;
    }
  text = sl_json_dup_text ((SlSlice){ p, (gsize) (end - p) });
  sl_json_write_string (out, text, -1);
  return end;
}

static const char *
write_strict_word (GString *out, const char *p, const char *limit)
{
  const char *end = p + 1;
  const char *next;

  while (end < limit && sl_json_is_word_byte (*end))
    end++;
  next = sl_json_skip_space (end);
  if ((next >= limit || *next != ':') && sl_json_is_strict_word ((SlSlice){ p, (gsize) (end - p) }))
    g_string_append_len (out, p, end - p);
  else
    sl_json_write_string (out, p, end - p);
  return end;
}

void
sl_json_write_strict (GString *out, SlSlice value)
{
  const char *limit = value.data + value.length;

  for (const char *p = value.data; p < limit; p = sl_json_skip_space (p))
    if (*p == '"')
      p = write_strict_string (out, p, limit);
    else if (sl_json_is_word_byte (*p))
      p = write_strict_word (out, p, limit);
    else
      {
        char following = *sl_json_skip_space (p + 1);

        if (*p != ',' || (following != '}' && following != ']'))
          g_string_append_c (out, *p);
        p++;
      }
}

void
sl_json_write_key (GString *out, SlSlice key)
{
  if (sl_json_is_string (key))
    sl_json_write_strict (out, key);
  else
    sl_json_write_string (out, key.data, (gssize) key.length);
  g_string_append_c (out, ':');
}

void
sl_json_write_double (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", value), NULL) != value)
    g_ascii_dtostr (text, sizeof text, value);
  if (isfinite (value))
    g_string_append (out, text);
  else
    sl_json_write_string (out, text, -1);
}

SlSlice
sl_json_check (SlSlice text)
{
  SlJsonLexer lexer = { .end = text.data + text.length };
  const char *start = sl_json_skip_space (text.data);
  const char *end = sl_json_skip_value (&lexer, start);

  return end != NULL && sl_json_skip_space (end) == lexer.end
             ? (SlSlice){ start, (gsize) (end - start) }
             : (SlSlice){ 0 };
}
