#include "readers/sl-read-options.h"

#include <string.h>

#include "readers/sl-format.h"

static const char *const role_ids[SL_N_ROLES] = {
  "process", "lane", "name", "color", "start", "end", "duration", "value",
};

const char *
sl_role_get_id (SlRole role)
{
  return role_ids[role];
}

void
sl_read_options_copy (SlReadOptions *copy, const SlReadOptions *options)
{
  *copy = *options;
  copy->encoding = g_strdup (options->encoding);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    copy->columns[role] = g_strdup (options->columns[role]);
}

void
sl_read_options_clear (SlReadOptions *options)
{
  g_free (options->encoding);
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    g_free (options->columns[role]);
  *options = (SlReadOptions){ 0 };
}

gboolean
sl_read_options_has_columns (const SlReadOptions *options)
{
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (options->columns[role] != NULL)
      return TRUE;
  return FALSE;
}

gboolean
sl_read_options_describe_table (const SlReadOptions *options)
{
  return sl_read_options_has_columns (options) ||
         (options->format != NULL && options->format->starts_table != NULL);
}

static gboolean
parse_column (SlReadOptions *options, const char *assignment)
{
  g_auto (GStrv) sides = g_strsplit (assignment, "=", 2);
  const char *id;

  if (g_strv_length (sides) != 2 || *g_strstrip (sides[1]) == '\0')
    return FALSE;
  id = g_str_equal (g_strstrip (sides[0]), "time") ? role_ids[SL_ROLE_START] : sides[0];
  id = g_str_equal (id, "colour") || g_str_equal (id, "category") ? role_ids[SL_ROLE_COLOR] : id;
  for (SlRole role = 0; role < SL_N_ROLES; role++)
    if (g_str_equal (id, role_ids[role]))
      {
        g_free (options->columns[role]);
        options->columns[role] = g_strdup (sides[1]);
        return TRUE;
      }
  return FALSE;
}

gboolean
sl_read_options_parse_columns (SlReadOptions *options, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  /* Any other comma is part of a column's name. */
  g_auto (GStrv) assignments = g_regex_split_simple (",(?= *[a-z]+ *=)", valid, 0, 0);

  for (guint i = 0; assignments[i] != NULL; i++)
    if (!parse_column (options, assignments[i]))
      return FALSE;
  return assignments[0] != NULL;
}

static char
parse_character (const char *text)
{
  static const char *const words[][2] = {
    { "comma", "," }, { "point", "." }, { "semicolon", ";" },
    { "space", " " }, { "tab", "\t" },  { "\\t", "\t" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i][0]) == 0)
      return *words[i][1];
  if (strlen (text) != 1)
    return '\0';
  return *text;
}

gboolean
sl_read_options_parse_separator (SlReadOptions *options, const char *text)
{
  char character = parse_character (text);

  if (character != ' ' && character != '\t' && (!g_ascii_ispunct (character) || character == '"'))
    return FALSE;
  options->separator = character;
  return TRUE;
}

gboolean
sl_read_options_parse_decimal_mark (SlReadOptions *options, const char *text)
{
  char character = parse_character (text);

  if (character != '.' && character != ',')
    return FALSE;
  options->decimal_mark = character;
  return TRUE;
}
