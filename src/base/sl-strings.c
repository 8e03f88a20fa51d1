#include "base/sl-strings.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-sort.h"

#define DIGITS "0123456789"
#define CONTROL_PICTURES 0x2400

int
sl_natural_compare (const char *a, const char *b)
{
  int plain_order = strcmp (a, b);

  while (*a != '\0' && *b != '\0')
    {
      gsize a_length = 1;
      gsize b_length = 1;
      int order;

      if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))
        {
          a += strspn (a, "0");
          b += strspn (b, "0");
          a_length = strspn (a, DIGITS);
          b_length = strspn (b, DIGITS);
        }
      order = a_length != b_length ? SL_COMPARE (a_length, b_length) : memcmp (a, b, a_length);
      if (order != 0)
        return order;
      a += a_length;
      b += b_length;
    }
  return *a == *b ? plain_order : SL_COMPARE ((guint8) *a, (guint8) *b);
}

/* Cairo refuses these, and XML forbids two of them. */
static gboolean
is_noncharacter (gunichar character)
{
  return (character >= 0xfdd0 && character <= 0xfdef) || (character & 0xfffe) == 0xfffe;
}

char *
sl_printable (const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  GString *out = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar character = g_utf8_get_char (p);

      if (character < ' ')
        character += CONTROL_PICTURES;
      else if (g_unichar_iscntrl (character) || character == 0x2028 || character == 0x2029 ||
               is_noncharacter (character))
        character = 0xfffd;
      g_string_append_unichar (out, character);
    }
  return g_string_free (out, FALSE);
}

char *
sl_shorten (const char *text, glong max_characters)
{
  g_autofree char *whole = sl_printable (text, -1);
  glong length = g_utf8_strlen (whole, -1);
  glong tail = (max_characters - 1) / 3;
  const char *head_end;

  if (length <= max_characters)
    return g_steal_pointer (&whole);
  head_end = g_utf8_offset_to_pointer (whole, max_characters - 1 - tail);
  return g_strdup_printf ("%.*s…%s", (int) (head_end - whole), whole,
                          g_utf8_offset_to_pointer (whole, length - tail));
}

static const char *
get_group_mark (void)
{
  /* Translators: the separator between groups of three digits, as in 23,784. */
  return C_ ("digit group separator", ",");
}

static const char *
get_decimal_point (void)
{
  /* Translators: the decimal point, as in 1.5. */
  return C_ ("decimal point", ".");
}

void
sl_append_localized (GString *out, const char *number)
{
  const char *group = get_group_mark ();
  const char *point = get_decimal_point ();
  gsize sign = strspn (number, "+-");
  gsize whole = strspn (number + sign, DIGITS);

  g_string_append_len (out, number, (gssize) sign);
  for (number += sign; whole > 0; number++)
    {
      g_string_append_c (out, *number);
      if (--whole > 0 && whole % 3 == 0)
        g_string_append (out, group);
    }
  if (*number == '.')
    {
      g_string_append (out, point);
      number++;
    }
  g_string_append (out, number);
}

static const char *
copy_run (const char *text, const char *accepted, GString *out)
{
  gsize length = strspn (text, accepted);

  g_string_append_len (out, text, (gssize) length);
  return text + length;
}

const char *
sl_scan_localized (const char *text, GString *number)
{
  const char *group = get_group_mark ();
  const char *point = get_decimal_point ();
  const char *first = copy_run (text, "+-", number);
  const char *p = copy_run (first, DIGITS, number);

  if (p > first && p - first <= 3 && *first != '0')
    while (g_str_has_prefix (p, group) && strspn (p + strlen (group), DIGITS) == 3)
      p = copy_run (p + strlen (group), DIGITS, number);
  if (g_str_has_prefix (p, point))
    p = copy_run (p + strlen (point), DIGITS, g_string_append_c (number, '.'));
  return p;
}

char *
sl_format_count (guint64 count)
{
  GString *out = g_string_new (NULL);
  char digits[24];

  g_snprintf (digits, sizeof digits, "%" G_GUINT64_FORMAT, count);
  sl_append_localized (out, digits);
  return g_string_free (out, FALSE);
}

void
sl_append_csv_text (GString *out, const char *text)
{
  gboolean quoted = strpbrk (text, "\",;\t\r\n") != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  if (*text != '\0' && strchr ("=+-@\t\r", *text) != NULL)
    g_string_append_c (out, '\'');
  for (; *text != '\0'; text++)
    {
      if (*text == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *text);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

char *
sl_format_quantity (double value)
{
  static const char *const suffixes[] = { "", "k", "M", "G", "T", "P" };
  GString *out = g_string_new (NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  guint step = 0;

  for (gboolean is_long = ABS (value) >= 9999.5;
       is_long && ABS (value) >= 1000 && ABS (value) < 1e18; step++)
    value /= 1000;
  sl_append_localized (out, g_ascii_formatd (digits, sizeof digits, "%.4g", value));
  return g_string_free (g_string_append (out, suffixes[step]), FALSE);
}

const char *
sl_path_get_tail (const char *path, guint count)
{
  for (const char *p = path + strlen (path); p > path; p--)
    if (p[-1] == '/' && --count == 0)
      return p;
  return path;
}

static guint
count_distinct_tails (const GPtrArray *paths, guint count)
{
  g_autoptr (GHashTable) tails = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < paths->len; i++)
    if (paths->pdata[i] != NULL)
      g_hash_table_add (tails, (gpointer) sl_path_get_tail (paths->pdata[i], count));
  return g_hash_table_size (tails);
}

guint
sl_paths_count_telling_components (const GPtrArray *paths)
{
  guint n_distinct = count_distinct_tails (paths, G_MAXUINT);
  guint count = 1;

  while (count_distinct_tails (paths, count) < n_distinct)
    count++;
  return count;
}
