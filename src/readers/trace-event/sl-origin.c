#include "readers/trace-event/sl-origin.h"

#include "base/sl-decimal.h"

typedef struct
{
  const char *key;
  const char *inner_key; /* NULL if the top-level value is the number */
  guint scale;
  gboolean aligns; /* files that all have one are placed by it */
} Spelling;

static const Spelling spellings[] = {
  { "baseTimeNanoseconds", NULL, 0, TRUE },
  { "viztracer_metadata", "baseTimeNanoseconds", 0, TRUE },
  { "beginningOfTime", NULL, 3, TRUE },
  { "metadata", "clock-offset-since-epoch", 3, FALSE },
};

/* Returns the number in the top-level @value, without quotes. It has no data if there is none. */
static SlSlice
read_moved (const Spelling *spelling, SlSlice value, gint64 offset, SlTimeSum *origin)
{
  SlSlice number = sl_json_unquote (
      spelling->inner_key != NULL ? sl_json_get_member (value, spelling->inner_key) : value);
  gint64 written;

  if (number.data == NULL || sl_decimal_parse (number.data, number.length, (int) spelling->scale,
                                               &written) != SL_DECIMAL_OK)
    return (SlSlice){ 0 };
  *origin = (SlTimeSum) written - offset;
  return number;
}

gboolean
sl_origin_read (const SlPart *part, SlTimeSum *origin)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (spellings[i].aligns &&
        read_moved (&spellings[i], sl_part_get_member (part, spellings[i].key),
                    part->placement.offset, origin)
                .data != NULL)
      return TRUE;
  return FALSE;
}

gboolean
sl_origin_write_moved (const char *key, SlSlice value, gint64 offset, GString *out)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      SlTimeSum origin;
      SlSlice number;
      const char *rest;

      if (!g_str_equal (key, spellings[i].key) ||
          (number = read_moved (&spellings[i], value, offset, &origin)).data == NULL)
        continue;
      rest = number.data + number.length;
      sl_decimal_write (g_string_append_len (out, value.data, number.data - value.data), origin,
                        spellings[i].scale);
      g_string_append_len (out, rest, value.data + value.length - rest);
      return TRUE;
    }
  return FALSE;
}
