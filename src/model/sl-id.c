#include "model/sl-id.h"

#include "base/sl-json.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

#define MAX_DIGITS 19

SlId
sl_id_from_text (SlInternCache *strings, const char *text, gsize length)
{
  guint64 value = 0;
  gsize digits = 0;

  for (; digits < MIN (length, MAX_DIGITS) && (guint8) (text[digits] - '0') <= 9; digits++)
    value = value * 10 + (guint64) (text[digits] - '0');
  if (length > 0 && digits == length && value < SL_ID_TEXT && (text[0] != '0' || length == 1))
    return value;
  return SL_ID_TEXT | sl_intern (strings, text, length);
}

char *
sl_id_to_text (const SlInterner *strings, SlId id)
{
  if (id & SL_ID_TEXT)
    return g_strdup (sl_interner_get_string (strings, (guint32) id));
  return g_strdup_printf ("%" G_GUINT64_FORMAT, id);
}

__int128_t
sl_id_get_number (const SlInterner *strings, SlId id)
{
  const char *text;
  __int128_t number = 0;

  if (!(id & SL_ID_TEXT))
    return id;
  text = sl_interner_get_string (strings, (guint32) id);
  for (guint i = 0; i <= MAX_DIGITS && g_ascii_isdigit (*text); i++)
    number = number * 10 + (*text++ - '0');
  return *text == '\0' ? number : 0;
}

gboolean
sl_id_text_is_number (const char *text)
{
  return sl_json_is_number (text, strlen (text)) && strpbrk (text, ".eE") == NULL;
}

void
sl_id_text_write_json (GString *out, const char *text)
{
  if (sl_id_text_is_number (text))
    g_string_append (out, text);
  else
    sl_json_write_string (out, text, -1);
}

typedef enum
{
  NEGATIVE_NUMBER,
  PLAIN_NUMBER,
  HUGE_NUMBER,
  OTHER_TEXT,
} Rank;

static Rank
rank_of (const SlInterner *strings, SlId id)
{
  const char *text;

  if (!(id & SL_ID_TEXT))
    return PLAIN_NUMBER;
  text = sl_interner_get_string (strings, (guint32) id);
  if (!sl_id_text_is_number (text))
    return OTHER_TEXT;
  return *text == '-' ? NEGATIVE_NUMBER : HUGE_NUMBER;
}

int
sl_id_compare (const SlInterner *strings, SlId a, SlId b)
{
  Rank rank = rank_of (strings, a);
  Rank other_rank = rank_of (strings, b);
  int order;

  if (rank != other_rank)
    return SL_COMPARE (rank, other_rank);
  if (rank == PLAIN_NUMBER)
    return SL_COMPARE (a, b);
  order = sl_natural_compare (sl_interner_get_string (strings, (guint32) a),
                              sl_interner_get_string (strings, (guint32) b));
  return rank == NEGATIVE_NUMBER ? -order : order;
}
