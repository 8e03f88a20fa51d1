#pragma once

#include "base/sl-json-lexer.h"

/* Reads and writes JSON values as slices of text, so that numbers keep their digits.
 *
 * A slice given here is one whole token that the lexer accepted, quotes included, and lies in
 * padded text. A slice without data stands for a missing value. */

/* A copy of @text with the lexer's padding. */
char *sl_json_pad (const char *text, gsize length);

/* Pads @text in place, until it is next changed, and returns all of it. */
SlSlice sl_json_pad_string (GString *text);

static inline gboolean
sl_json_is_string (SlSlice value)
{
  return value.data != NULL && *value.data == '"';
}

static inline gboolean
sl_json_is_object (SlSlice value)
{
  return value.data != NULL && *value.data == '{';
}

static inline gboolean
sl_json_is_array (SlSlice value)
{
  return value.data != NULL && *value.data == '[';
}

/* The token without its quotes. Escapes are left as they are. */
static inline SlSlice
sl_json_unquote (SlSlice value)
{
  return sl_json_is_string (value) ? (SlSlice){ value.data + 1, value.length - 2 } : value;
}

static inline SlSlice
sl_slice_of (const char *text)
{
  return (SlSlice){ text, strlen (text) };
}

gboolean sl_slice_equal (SlSlice slice, const char *text);

/* The one value that padded @text holds, without the space around it. It has no data if @text is
 * anything else. */
SlSlice sl_json_check (SlSlice text);

/* Appends a string's text, or any other value as written. The result is valid UTF-8. */
void sl_json_decode (SlSlice value, GString *out);
char *sl_json_dup_text (SlSlice value);

/* Whether the decoded text of @value is @text. */
gboolean sl_json_text_equal (SlSlice value, const char *text);

typedef struct
{
  SlJsonLexer lexer;
  const char *next;
  char closer;
} SlJsonIter;

/* Walks an object's members or an array's elements, which have no key. Any other value has none. */
void sl_json_iter_init (SlJsonIter *iter, SlSlice container);
gboolean sl_json_iter_next (SlJsonIter *iter, SlSlice *key, SlSlice *value);

/* The last member of @object that is called @key. */
SlSlice sl_json_get_member (SlSlice object, const char *key);

/* Whether the @quoted key and its colon are anywhere in @text, which may be any bytes. */
gboolean sl_json_shows_key (SlSlice text, const char *quoted);

/* Appends valid UTF-8 @text as a JSON string. @length may be -1. */
void sl_json_write_string (GString *out, const char *text, gssize length);

/* Appends a number that reads back as @value, with no needless digits. Infinity and NaN are
 * strings. */
void sl_json_write_double (GString *out, double value);

/* Appends @value as strict JSON without white space. Bare words such as nan become strings. */
void sl_json_write_strict (GString *out, SlSlice value);

/* Appends a key token as a strict string, and a colon. */
void sl_json_write_key (GString *out, SlSlice key);
