#include "formats/json/sl-origin.h"

#include "base/sl-decimal.h"

typedef struct
{
  const char *key;
  guint scale;
} Spelling;

static const Spelling spellings[] = { { "baseTimeNanoseconds", 0 }, { "beginningOfTime", 3 } };

static gboolean
read_moved (const Spelling *spelling, SlSlice value, gint64 offset, SlTimeSum *origin)
{
  gint64 written;

  value = sl_json_unquote (value);
  if (value.data == NULL ||
      sl_decimal_parse (value.data, value.length, (int) spelling->scale, &written) != SL_DECIMAL_OK)
    return FALSE;
  *origin = (SlTimeSum) written - offset;
  return TRUE;
}

gboolean
sl_origin_read (const SlPart *part, SlTimeSum *origin)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (read_moved (&spellings[i], sl_part_get_member (part, spellings[i].key),
                    part->placement.offset, origin))
      return TRUE;
  return FALSE;
}

gboolean
sl_origin_write_moved (const char *key, SlSlice value, gint64 offset, GString *out)
{
  SlTimeSum origin;

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (key, spellings[i].key) && read_moved (&spellings[i], value, offset, &origin))
      {
        sl_decimal_write (out, origin, spellings[i].scale);
        return TRUE;
      }
  return FALSE;
}
