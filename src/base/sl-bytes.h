#pragma once

#include <glib.h>
#include <string.h>

#if defined(__SSE2__) && !defined(SL_PORTABLE)
#define SL_USE_SSE2 1
#include <emmintrin.h>
#endif

/* Eight bytes, the first lowest. */
static inline guint64
sl_load_word (const void *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* Searches that look at 16 bytes at a time. Each returns a mask with one bit for each byte, the
 * first byte lowest. The portable forms define the meaning and are tested equal. */

#define SL_BYTES_WIDTH 16

static inline guint
sl_bytes_equal_portable (const char *p, char wanted)
{
  guint mask = 0;

  for (guint i = 0; i < SL_BYTES_WIDTH; i++)
    mask |= (guint) (p[i] == wanted) << i;
  return mask;
}

static inline guint
sl_bytes_agree_portable (const char *one, const char *other)
{
  guint mask = 0;

  for (guint i = 0; i < SL_BYTES_WIDTH; i++)
    mask |= (guint) (one[i] == other[i]) << i;
  return mask;
}

/* Both cases of a letter, and for other bytes one more that shares all but that bit. */
static inline guint
sl_bytes_like_portable (const char *p, char wanted)
{
  guint mask = 0;

  for (guint i = 0; i < SL_BYTES_WIDTH; i++)
    mask |= (guint) ((p[i] | ' ') == (wanted | ' ')) << i;
  return mask;
}

/* Quotes, backslashes, control characters and whatever is not ASCII. */
static inline guint
sl_bytes_string_stops_portable (const char *p)
{
  guint mask = 0;

  for (guint i = 0; i < SL_BYTES_WIDTH; i++)
    mask |= (guint) (p[i] == '"' || p[i] == '\\' || (gint8) p[i] < ' ') << i;
  return mask;
}

static inline guint
sl_bytes_digits_portable (const char *p)
{
  guint mask = 0;

  for (guint i = 0; i < SL_BYTES_WIDTH; i++)
    mask |= (guint) (p[i] >= '0' && p[i] <= '9') << i;
  return mask;
}

#ifdef SL_USE_SSE2

static inline __m128i
sl_bytes_load (const char *p)
{
  return _mm_loadu_si128 ((const __m128i *) (const void *) p);
}

static inline guint
sl_bytes_equal (const char *p, char wanted)
{
  return (guint) _mm_movemask_epi8 (_mm_cmpeq_epi8 (sl_bytes_load (p), _mm_set1_epi8 (wanted)));
}

static inline guint
sl_bytes_agree (const char *one, const char *other)
{
  return (guint) _mm_movemask_epi8 (_mm_cmpeq_epi8 (sl_bytes_load (one), sl_bytes_load (other)));
}

static inline guint
sl_bytes_like (const char *p, char wanted)
{
  return (guint) _mm_movemask_epi8 (
      _mm_cmpeq_epi8 (_mm_or_si128 (sl_bytes_load (p), _mm_set1_epi8 (' ')),
                      _mm_set1_epi8 ((char) (wanted | ' '))));
}

static inline guint
sl_bytes_string_stops (const char *p)
{
  __m128i bytes = sl_bytes_load (p);
  __m128i marks = _mm_or_si128 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('"')),
                                _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\\')));

  return (guint) _mm_movemask_epi8 (
      _mm_or_si128 (marks, _mm_cmplt_epi8 (bytes, _mm_set1_epi8 (' '))));
}

static inline guint
sl_bytes_digits (const char *p)
{
  /* The sum puts the digits at the very bottom of the signed range. */
  __m128i moved = _mm_add_epi8 (sl_bytes_load (p), _mm_set1_epi8 (0x80 - '0'));

  return (guint) _mm_movemask_epi8 (_mm_cmplt_epi8 (moved, _mm_set1_epi8 (G_MININT8 + 10)));
}

#else

#define sl_bytes_equal sl_bytes_equal_portable
#define sl_bytes_string_stops sl_bytes_string_stops_portable
#define sl_bytes_agree sl_bytes_agree_portable
#define sl_bytes_like sl_bytes_like_portable
#define sl_bytes_digits sl_bytes_digits_portable

#endif

/* The number of line feeds from @p up to @end. */
static inline gsize
sl_bytes_count_lines (const char *p, const char *end)
{
  gsize count = 0;

#ifdef SL_USE_SSE2
  while (end - p >= SL_BYTES_WIDTH)
    {
      __m128i sums = _mm_setzero_si128 ();

#pragma GCC unroll 8
      for (gssize n = MIN ((end - p) / SL_BYTES_WIDTH, G_MAXUINT8); n > 0; n--, p += SL_BYTES_WIDTH)
        sums = _mm_sub_epi8 (sums, _mm_cmpeq_epi8 (sl_bytes_load (p), _mm_set1_epi8 ('\n')));
      sums = _mm_sad_epu8 (sums, _mm_setzero_si128 ());
      count += (gsize) _mm_cvtsi128_si32 (sums) + (gsize) _mm_extract_epi16 (sums, 4);
    }
#endif
  for (; p < end; p++)
    count += *p == '\n';
  return count;
}

/* As memcmp() == 0, without the cost of a call for texts as short as names. */
static inline gboolean
sl_bytes_same (const char *one, const char *other, gsize length)
{
  guint64 difference = 0;

  if (length < 8)
    {
      for (gsize i = 0; i < length; i++)
        difference |= (guint8) (one[i] ^ other[i]);
      return difference == 0;
    }
  for (gsize i = 0; i + 8 < length; i += 8)
    difference |= sl_load_word (one + i) ^ sl_load_word (other + i);
  return (difference | (sl_load_word (one + length - 8) ^ sl_load_word (other + length - 8))) == 0;
}
