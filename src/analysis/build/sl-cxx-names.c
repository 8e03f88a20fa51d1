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
  static const char *const signs[] = { "<=>", "<<=", ">>=", "->*", "<<", ">>", "()",
                                       "<=",  ">=",  "->",  "--",  "<",  ">" };

  if (g_str_has_prefix (p, "<<") && starts_arguments (p + 2, is_nested))
    return p + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_has_prefix (p, signs[i]))
      return p + strlen (signs[i]);
  return p;
}

/* Skips one token, so that no angle bracket inside it is taken for a bracket. Between ")" and "(",
 * the bytes among @signs are operators. */
static const char *
skip_token (const char *p, gboolean is_nested, const char *signs)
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
  if (*p == ')' && p[1] != '\0' && strchr (signs, p[1]) != NULL)
    {
      end = p + 2 + (p[2] == p[1] || p[2] == '=');
      return *end == '(' ? end : p + 1;
    }
  return p[0] == '-' && p[1] == '>' ? p + 2 : p + 1;
}

/* On to the next sign that can matter, or to the word before it, which may be the keyword. */
static const char *
skip_plain_text (const char *p)
{
  const char *sign = p + strcspn (p, "<>()'-");

  if (sign > p && sign[-1] == 'r')
    while (sign > p && is_identifier_byte (sign[-1]))
      sign--;
  return sign;
}

/* The end of the list that opens at @p, or NULL. Within parentheses, "<" may be a comparison. */
static const char *
skip_arguments (const char *p, const char *signs)
{
  gsize angles = 0;
  gsize parentheses = 0;

  for (; *p != '\0'; p = skip_plain_text (skip_token (p, TRUE, signs)))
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

/* FALSE if a list does not end. */
static gboolean
fold (const char *name, const char *signs, GString *out)
{
  const char *end;

  g_string_truncate (out, 0);
  for (const char *p = name; *p != '\0'; p = end)
    {
      /* "<unknown>" and "::<lambda_1>" are names, not arguments. */
      gboolean opens_list = *p == '<' && p > name && p[-1] != ':';

      end = opens_list ? skip_arguments (p, signs) : skip_token (p, FALSE, signs);
      if (end == NULL)
        {
          g_string_append (out, p);
          return FALSE;
        }
      if (opens_list)
        g_string_append (out, "<$>");
      else
        g_string_append_len (out, p, end - p);
    }
  return TRUE;
}

/* An Itanium symbol starts with its names, each after its length, and "I" opens arguments. */
static char *
dup_itanium_stem (const char *symbol)
{
  g_autoptr (GString) stem = g_string_new (NULL);
  const char *p = symbol + strspn (symbol, "_ZLNKVRO");

  if (g_str_has_prefix (p, "St"))
    {
      g_string_append (stem, "std");
      p += 2;
    }
  while (g_ascii_isdigit (*p))
    {
      char *name;
      guint64 length = g_ascii_strtoull (p, &name, 10);

      if (strnlen (name, length) < length)
        return NULL;
      g_string_append_len (g_string_append (stem, stem->len > 0 ? "::" : ""), name,
                           (gssize) length);
      p = name + length;
    }
  return *p == 'I' && stem->len > 0 && g_utf8_validate (stem->str, -1, NULL)
             ? g_strconcat (stem->str, "<$>…", NULL)
             : NULL;
}

/* In MSVC's, "?$" starts the name of a template, and "@" ends it. */
static char *
dup_microsoft_stem (const char *symbol)
{
  const char *name = strstr (symbol, "?$");
  const char *end = name != NULL ? strchr (name, '@') : NULL;
  const char *scopes_end = strstr (symbol, "@@");

  return end != NULL && (scopes_end == NULL || name < scopes_end)
             ? g_strdup_printf ("%.*s<$>…", (int) (end - symbol), symbol)
             : NULL;
}

char *
sl_cxx_fold_arguments (const char *name)
{
  gboolean is_itanium = g_str_has_prefix (name, "_Z") || g_str_has_prefix (name, "__Z");
  char *stem = is_itanium ? dup_itanium_stem (name) : NULL;
  GString *out;

  if (stem != NULL || (*name == '?' && (stem = dup_microsoft_stem (name)) != NULL))
    return stem;

  /* In "f<void (int)>(long)", the sign ends a list after all. */
  out = g_string_new (NULL);
  if (!fold (name, "<>", out) && !fold (name, "<", out))
    fold (name, "", out);
  return g_string_free (out, FALSE);
}
