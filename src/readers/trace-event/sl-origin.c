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
read_number (const Spelling *spelling, SlSlice value, gint64 *origin)
{
  SlSlice number = sl_json_unquote (
      spelling->inner_key != NULL ? sl_json_get_member (value, spelling->inner_key) : value);

  for (; number.length > 0 && *number.data == ' '; number.length--)
    number.data++;
  while (number.length > 0 && number.data[number.length - 1] == ' ')
    number.length--;
  if (number.data == NULL ||
      sl_decimal_parse (number.data, number.length, (int) spelling->scale, origin) != SL_DECIMAL_OK)
    return (SlSlice){ 0 };
  return number;
}

void
sl_origin_read (SlPart *part)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      SlSlice value = sl_part_get_member (part, spellings[i].key);

      if (!spellings[i].aligns)
        part->has_clock_offset =
            read_number (&spellings[i], value, &part->clock_offset).data != NULL;
      else if (!part->has_origin)
        part->has_origin = read_number (&spellings[i], value, &part->origin).data != NULL;
    }
}

gboolean
sl_origin_write_moved (const char *key, SlSlice value, gint64 offset, GString *out)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      gint64 origin;
      SlSlice number;
      const char *rest;

      if (!g_str_equal (key, spellings[i].key) ||
          (number = read_number (&spellings[i], value, &origin)).data == NULL)
        continue;
      rest = number.data + number.length;
      sl_decimal_write (g_string_append_len (out, value.data, number.data - value.data),
                        (SlTimeSum) origin - offset, spellings[i].scale);
      g_string_append_len (out, rest, value.data + value.length - rest);
      return TRUE;
    }
  return FALSE;
}

const char *
sl_origin_write (const SlPart *part, GString *out)
{
  sl_decimal_write (out, part->origin - sl_part_get_offset (part), spellings[0].scale);
  return spellings[0].key;
}

const char *
sl_origin_write_clock_offset (const SlPart *part, GString *out)
{
  const Spelling *spelling = &spellings[G_N_ELEMENTS (spellings) - 1];

  g_string_append_printf (out, "{\"%s\":\"", spelling->inner_key);
  sl_decimal_write (out, part->clock_offset - sl_part_get_offset (part), spelling->scale);
  g_string_append (out, "\"}");
  return spelling->key;
}
