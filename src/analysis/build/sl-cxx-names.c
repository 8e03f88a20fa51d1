#include "analysis/build/sl-cxx-names.h"

#include <string.h>

#define KEYWORD "operator"

static gboolean
is_identifier_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || byte == '$' || (guint8) byte >= 0x80;
}

/* clang writes no space between "operator<" and its arguments, so "<<" may be either. */
static gboolean
starts_arguments (const char *p, gboolean is_nested)
{
  return is_identifier_byte (*p) || *p == '-' || *p == '\'' || (*p == '>' && !is_nested) ||
         g_str_has_prefix (p, "(lambda ") || g_str_has_prefix (p, "(anonymous ") ||
         g_str_has_prefix (p, "(unnamed ");
}

static const char *
skip_operator_sign (const char *p, gboolean is_nested)
{
  static const char *const signs[] = { "<=>", "<<=", ">>=", "->*", "<<", ">>",
                                       "<=",  ">=",  "->",  "--",  "<",  ">" };

  if (g_str_has_prefix (p, "<<") && starts_arguments (p + 2, is_nested))
    return p + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_has_prefix (p, signs[i]))
      return p + strlen (signs[i]);
  return p;
}

/* Skips one token, so that no angle bracket inside it is taken for a bracket. */
static const char *
skip_token (const char *p, gboolean is_nested)
{
  const char *end = p;

  while (is_identifier_byte (*end))
    end++;
  if (end - p == strlen (KEYWORD) && memcmp (p, KEYWORD, strlen (KEYWORD)) == 0)
    return skip_operator_sign (end, is_nested);
  if (end > p)
    return end;
  if (p[0] == '\'' && p[1] != '\0' && p[2] == '\'')
    return p + 3;
  return p[0] == '-' && p[1] == '>' ? p + 2 : p + 1;
}

/* The end of the list that opens at @p, or NULL. Within parentheses, "<" may be a comparison. */
static const char *
skip_arguments (const char *p)
{
  gsize angles = 0;
  gsize parentheses = 0;

  for (; *p != '\0'; p = skip_token (p, TRUE))
    if (*p == '(')
      parentheses++;
    else if (parentheses > 0)
      parentheses -= *p == ')';
    else if (*p == '<')
      angles++;
    else if (*p == '>' && --angles == 0)
      return p + 1;
  return NULL;
}

char *
sl_cxx_fold_arguments (const char *name)
{
  GString *out = g_string_new (NULL);
  const char *end;

  for (const char *p = name; *p != '\0'; p = end)
    {
      /* "<unknown>" and "::<lambda_1>" are names, not arguments. */
      gboolean opens_list = *p == '<' && p > name && p[-1] != ':';

      end = opens_list ? skip_arguments (p) : skip_token (p, FALSE);
      if (end == NULL)
        return g_string_free (g_string_append (out, p), FALSE);
      if (opens_list)
        g_string_append (out, "<$>");
      else
        g_string_append_len (out, p, end - p);
    }
  return g_string_free (out, FALSE);
}
