#include "filter/sl-term.h"

#include <glib/gi18n.h>

static gboolean
is_anything (const SlTerm *self)
{
  return self->field != NULL && self->relation == SL_RELATION_HAS && !self->is_quoted &&
         g_str_equal (self->value, "*");
}

gboolean
sl_term_prepare (SlTerm *self, GError **error)
{
  g_autofree char *literal = NULL;
  g_autoptr (GError) cause = NULL;

  self->number = self->field != NULL ? sl_datum_parse (self->value) : SL_NO_DATUM;
  if (self->relation >= SL_RELATION_LESS || self->relation == SL_RELATION_EQUAL ||
      self->relation == SL_RELATION_UNEQUAL ||
      (self->relation == SL_RELATION_HAS && g_str_is_ascii (self->value)))
    return TRUE;
  if (self->relation == SL_RELATION_HAS)
    literal = g_regex_escape_string (self->value, -1);
  self->regex = g_regex_new (literal != NULL ? literal : self->value, G_REGEX_CASELESS, 0, &cause);
  if (self->regex == NULL)
    sl_mistake_set (error, self->value_place, "%s", cause->message);
  return self->regex != NULL;
}

void
sl_term_clear (SlTerm *self)
{
  g_clear_pointer (&self->field, g_free);
  g_clear_pointer (&self->value, g_free);
  g_clear_pointer (&self->regex, g_regex_unref);
}

gboolean
sl_term_accepts_order (const SlTerm *self, int order)
{
  switch (self->relation)
    {
    case SL_RELATION_UNEQUAL:
      return order != 0;
    case SL_RELATION_LESS:
      return order < 0;
    case SL_RELATION_AT_MOST:
      return order <= 0;
    case SL_RELATION_MORE:
      return order > 0;
    case SL_RELATION_AT_LEAST:
      return order >= 0;
    default:
      return order == 0;
    }
}

gboolean
sl_term_accepts_text (const SlTerm *self, const char *text)
{
  if (self->regex != NULL)
    return g_regex_match (self->regex, text, 0, NULL);
  if (self->relation == SL_RELATION_HAS)
    return is_anything (self) ? *text != '\0' : strcasestr (text, self->value) != NULL;
  if (self->relation < SL_RELATION_LESS)
    return sl_term_accepts_order (self, strcmp (text, self->value));
  return sl_term_accepts_order (
      self, sl_datum_compare (sl_datum_of_text (text), sl_datum_of_text (self->value)));
}

/* A number is found only whole, since stream 7 is not stream 17. */
gboolean
sl_term_accepts_datum (const SlTerm *self, SlDatum datum)
{
  if (datum.kind == SL_DATUM_NONE || is_anything (self))
    return datum.kind != SL_DATUM_NONE;
  if (!sl_datum_is_number (self->number) || self->relation == SL_RELATION_REGEX)
    return (self->relation < SL_RELATION_LESS || !sl_datum_is_number (datum)) &&
           sl_term_accepts_text (self, datum.text);
  if (datum.kind == SL_DATUM_TEXT)
    datum = sl_datum_parse (datum.text);
  if (sl_datum_is_number (datum))
    return sl_term_accepts_order (self, sl_datum_compare (datum, self->number));
  return self->relation == SL_RELATION_UNEQUAL;
}

gboolean
sl_term_accepts_categories (const SlTerm *self, const char *list)
{
  gsize length = strlen (self->value);

  if (self->relation != SL_RELATION_HAS || is_anything (self))
    return sl_term_accepts_text (self, list);
  for (const char *word = list;; word++)
    {
      word += strspn (word, " ");
      if (g_ascii_strncasecmp (word, self->value, length) == 0 &&
          strchr (",", word[length]) != NULL)
        return TRUE;
      if ((word = strchr (word, ',')) == NULL)
        return FALSE;
    }
}

static gboolean
check_relation (const SlTerm *self, GError **error)
{
  if (self->relation == SL_RELATION_REGEX)
    sl_mistake_set (error, self->place, _ ("“%s” is no text. Compare it with <, > or ="),
                    self->field);
  return self->relation != SL_RELATION_REGEX;
}

gboolean
sl_term_read_duration (const SlTerm *self, SlAxis axis, gint64 *ticks, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!check_relation (self, error))
    return FALSE;
  if (!sl_time_parse (self->value, axis, ticks, &cause))
    sl_mistake_set (error, self->value_place, "%s", cause->message);
  return cause == NULL;
}

gboolean
sl_term_check_number (const SlTerm *self, GError **error)
{
  if (!check_relation (self, error))
    return FALSE;
  if (!sl_datum_is_number (self->number))
    sl_mistake_set (error, self->value_place, _ ("“%s” is not a number"), self->value);
  return sl_datum_is_number (self->number);
}

/* "stream:7" may be a name. If it is none, it was meant as a field. */
static gboolean
check_unknown_field (const SlTerm *term, GError **error)
{
  const char *word = term->value;
  gsize length = strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.[]");
  gsize n_signs = strspn (word + length, ":=!<>");
  g_autofree char *field = g_strndup (word, length);
  gboolean is_angle = n_signs > 0 && strchr ("<>", word[length]) != NULL;

  if (length == 0 || n_signs == 0 || strstr (word, "::") != NULL ||
      (is_angle && !g_ascii_isdigit (word[length + n_signs])))
    return TRUE;
  sl_mistake_set (
      error, (SlPassage){ term->value_place.start, term->value_place.start + length },
      _ ("“%s” is no field, and no name has these words. Use name, category, lane, "
         "process, file, duration, self, start, end, depth, or args.%s for an argument"),
      field,
      g_str_has_prefix (field, "arg") && strchr (field, '.') != NULL ? strchr (field, '.') + 1
                                                                     : field);
  return FALSE;
}

gboolean
sl_term_check_unmet (const SlTerm *self, GError **error)
{
  if (self->is_quoted || self->relation == SL_RELATION_REGEX || is_anything (self))
    return TRUE;
  if (*self->value == '(' || (g_str_has_suffix (self->value, ")") && !strchr (self->value, '(')))
    sl_mistake_set (error, self->value_place,
                    _ ("Parentheses do not group. OR binds more tightly than a space, as in "
                       "category:kernel gemm OR fft"));
  else if (*self->value == '*' || g_str_has_suffix (self->value, "*"))
    sl_mistake_set (error, self->value_place,
                    _ ("* is no wildcard. Write a part of the text, or a regular expression as in "
                       "name~^gemm"));
  else
    return self->field != NULL || check_unknown_field (self, error);
  return FALSE;
}

void
sl_term_quote (GString *out, const char *text)
{
  gboolean is_plain = *text != '\0' && text[strcspn (text, " \t\n\r\v\f\":=<>!~*")] == '\0';

  g_string_append (out, is_plain ? "" : "\"");
  for (; *text != '\0'; text++)
    g_string_append_len (out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  g_string_append (out, is_plain ? "" : "\"");
}
