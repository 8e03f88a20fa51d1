#pragma once

#include "readers/kernel/sl-kernel-line.h"

/* Takes words and numbers from either end of a slice. On FALSE, nothing was taken. */

#define SL_MAX_ID_DIGITS 10

static inline void
sl_cursor_advance (SlSlice *text, gsize count)
{
  text->data += count;
  text->length -= count;
}

static inline void
sl_cursor_skip_spaces (SlSlice *text)
{
  const char *end = text->data + text->length;
  const char *p = text->data;

  while (p < end && *p == ' ')
    p++;
  *text = (SlSlice){ p, (gsize) (end - p) };
}

static inline void
sl_cursor_trim_end (SlSlice *text)
{
  while (text->length > 0 && (guint8) text->data[text->length - 1] <= ' ')
    text->length--;
}

G_ALWAYS_INLINE static inline gboolean
sl_cursor_take (SlSlice *text, const char *word)
{
  if (text->length < strlen (word) || memcmp (text->data, word, strlen (word)) != 0)
    return FALSE;
  sl_cursor_advance (text, strlen (word));
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
sl_cursor_take_last (SlSlice *text, const char *word)
{
  if (text->length < strlen (word) ||
      memcmp (text->data + text->length - strlen (word), word, strlen (word)) != 0)
    return FALSE;
  text->length -= strlen (word);
  return TRUE;
}

static inline gboolean
sl_is_digit (char byte)
{
  return (guint8) (byte - '0') < 10;
}

static inline gboolean
sl_cursor_take_number (SlSlice *text, SlLineNumber *number)
{
  gsize length = 0;
  guint64 value = 0;

  for (; length < text->length && sl_is_digit (text->data[length]); length++)
    value = value * 10 + (guint64) (text->data[length] - '0');
  if (length == 0 || length > SL_MAX_ID_DIGITS || value > G_MAXUINT32)
    return FALSE;
  *number = (SlLineNumber){ { text->data, length }, (guint32) value };
  sl_cursor_advance (text, length);
  return TRUE;
}

static inline gboolean
sl_cursor_take_last_number (SlSlice *text, SlLineNumber *number)
{
  gsize start = text->length;
  SlSlice digits;

  while (start > 0 && sl_is_digit (text->data[start - 1]))
    start--;
  digits = (SlSlice){ text->data + start, text->length - start };
  if (!sl_cursor_take_number (&digits, number))
    return FALSE;
  text->length = start;
  return TRUE;
}

/* Takes @mark too, and gives what came before it. */
G_ALWAYS_INLINE static inline gboolean
sl_cursor_take_until (SlSlice *text, const char *mark, SlSlice *before)
{
  const char *end = text->data + text->length;

  for (const char *p = text->data; (p = memchr (p, *mark, (gsize) (end - p))) != NULL; p++)
    {
      SlSlice rest = { p, (gsize) (end - p) };

      if (sl_cursor_take (&rest, mark))
        {
          *before = (SlSlice){ text->data, (gsize) (p - text->data) };
          *text = rest;
          return TRUE;
        }
    }
  return FALSE;
}

/* The same from the end. */
static inline gboolean
sl_cursor_take_after_last (SlSlice *text, char mark, SlSlice *after)
{
  const char *found = memrchr (text->data, mark, text->length);

  if (found == NULL)
    return FALSE;
  *after = (SlSlice){ found + 1, text->length - (gsize) (found + 1 - text->data) };
  text->length -= after->length + 1;
  return TRUE;
}

/* Up to the next space, which stays. */
static inline SlSlice
sl_cursor_take_word (SlSlice *text)
{
  SlSlice word = { text->data, 0 };
  const char *space = memchr (text->data, ' ', text->length);

  word.length = space != NULL ? (gsize) (space - text->data) : text->length;
  sl_cursor_advance (text, word.length);
  return word;
}

/* Sets the kind, and what goes with it, from the line's event and details. */
void sl_kernel_line_parse_details (SlKernelLine *line);
