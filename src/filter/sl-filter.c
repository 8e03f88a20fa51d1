#include "filter/sl-filter.h"

#include <glib/gi18n.h>

#include "filter/sl-key.h"

#define MAX_TERMS 100
#define SPACE " \t\n\r\v\f"
#define SIGNS ":=!<>~"

static const char *const item_fields[] = { "name", "category", "lane", "process",
                                           "file", "duration", "self", "start",
                                           "end",  "depth",    NULL };

static const char *const short_fields[][2] = { { "cat", "category" },
                                               { "dur", "duration" },
                                               { "thread", "lane" } };

/* The longer ones first. */
static const struct
{
  const char *sign;
  SlRelation relation;
} relations[] = {
  { "<=", SL_RELATION_AT_MOST }, { ">=", SL_RELATION_AT_LEAST }, { "!=", SL_RELATION_UNEQUAL },
  { "==", SL_RELATION_EQUAL },   { "=", SL_RELATION_EQUAL },     { "<", SL_RELATION_LESS },
  { ">", SL_RELATION_MORE },     { "~", SL_RELATION_REGEX },     { ":", SL_RELATION_HAS },
};

typedef struct
{
  const char *text;
  gsize at;
  const char *const *fields;
  GError **error;
} Parser;

static void
skip_space (Parser *self)
{
  self->at += strspn (self->text + self->at, SPACE);
}

/* Reads up to one of @stops that is not in quotes. Two quotes in quotes are one. NULL with a
 * mistake. */
static char *
read_text (Parser *self, const char *stops, gboolean *is_quoted)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize opening = G_MAXSIZE;

  for (char c;
       (c = self->text[self->at]) != '\0' && (opening != G_MAXSIZE || strchr (stops, c) == NULL);
       self->at++)
    if (c != '"')
      g_string_append_c (text, c);
    else if (opening != G_MAXSIZE && self->text[self->at + 1] == '"')
      g_string_append_c (text, self->text[self->at++]);
    else
      {
        opening = opening == G_MAXSIZE ? self->at : G_MAXSIZE;
        *is_quoted = TRUE;
      }
  if (opening == G_MAXSIZE)
    return g_string_free (g_steal_pointer (&text), FALSE);
  sl_mistake_set (self->error, (SlPassage){ opening, self->at }, _ ("This quote is never closed"));
  return NULL;
}

/* NULL if @word is none. */
static char *
dup_field (const Parser *self, const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);

  if (self->fields == item_fields && sl_key_get_kind (word) == SL_KEY_ARGUMENT)
    return g_strdup (word);
  for (gsize i = 0; i < G_N_ELEMENTS (short_fields); i++)
    if (g_str_equal (lower, short_fields[i][0]) &&
        g_strv_contains (self->fields, short_fields[i][1]))
      return g_strdup (short_fields[i][1]);
  return g_strv_contains (self->fields, lower) ? g_steal_pointer (&lower) : NULL;
}

/* Two colons are part of a name, as in file::open. "duration:>1ms" is how some sites write it. */
static gboolean
read_relation (Parser *self, SlRelation *relation)
{
  skip_space (self);
  if (g_str_has_prefix (self->text + self->at, "::"))
    return FALSE;
  self->at += g_str_has_prefix (self->text + self->at, ":>");
  for (gsize i = 0; i < G_N_ELEMENTS (relations); i++)
    if (g_str_has_prefix (self->text + self->at, relations[i].sign))
      {
        self->at += strlen (relations[i].sign);
        *relation = relations[i].relation;
        return TRUE;
      }
  return FALSE;
}

/* Stays where it is unless a field and a relation come next. */
static void
read_field (Parser *self, SlTerm *term)
{
  Parser ahead = { self->text, self->at, self->fields, NULL };
  g_autofree char *word = read_text (&ahead, SPACE SIGNS, &(gboolean){ FALSE });
  g_autofree char *field =
      word != NULL && self->text[self->at] != '"' ? dup_field (self, word) : NULL;

  if (field == NULL || !read_relation (&ahead, &term->relation))
    return;
  term->field = g_steal_pointer (&field);
  self->at = ahead.at;
  skip_space (self);
}

/* As in "duration > 1 ms". */
static void
read_unit (Parser *self, SlTerm *term)
{
  gsize start = self->at + strspn (self->text + self->at, SPACE);
  gsize length = strcspn (self->text + start, SPACE);
  g_autofree char *number = NULL;

  if (term->field == NULL || sl_key_get_kind (term->field) != SL_KEY_UNKNOWN || term->is_quoted ||
      !g_ascii_isdigit (self->text[self->at - 1]) || length == 0 ||
      sl_unit_for_word (self->text + start, length) == SL_UNIT_AUTO)
    return;
  number = term->value;
  term->value = g_strdup_printf ("%s %.*s", number, (int) length, self->text + start);
  self->at = start + length;
}

static gboolean
read_term (Parser *self, SlTerm *term)
{
  const char *first = self->text + self->at;

  term->place.start = self->at;
  if (*first == '-' && first[1] != '\0' && !g_ascii_isspace (first[1]))
    {
      term->is_negated = !term->is_negated;
      self->at++;
    }
  read_field (self, term);
  term->value_place.start = self->at;
  if ((term->value = read_text (self, SPACE, &term->is_quoted)) == NULL)
    return FALSE;
  read_unit (self, term);
  term->place.end = term->value_place.end = self->at;
  if (*term->value != '\0' || term->is_quoted)
    return sl_term_prepare (term, self->error);
  sl_mistake_set (self->error, term->place, _ ("A value for “%s” is missing"), term->field);
  return FALSE;
}

static gboolean
read_keyword (Parser *self, const char *keyword, SlPassage *place)
{
  const char *word = self->text + self->at;
  gsize length = strlen (keyword);

  if (strcspn (word, SPACE) != length || !g_str_has_prefix (word, keyword))
    return FALSE;
  *place = (SlPassage){ self->at, self->at + length };
  self->at += length;
  skip_space (self);
  return TRUE;
}

static gboolean
read_terms (Parser *self, GArray *terms)
{
  for (skip_space (self); self->text[self->at] != '\0'; skip_space (self))
    {
      guint index = terms->len;
      SlTerm *term = &g_array_index (g_array_set_size (terms, index + 1), SlTerm, index);
      SlPassage keyword = { 0 };
      gboolean is_joined = (term->is_alternative = read_keyword (self, "OR", &keyword)) ||
                           read_keyword (self, "AND", &keyword);

      if (!is_joined || terms->len > 1)
        term->is_negated = read_keyword (self, "NOT", &keyword);
      if (self->text[self->at] == '\0' || (is_joined && terms->len == 1))
        sl_mistake_set (self->error, keyword,
                        _ ("A condition is missing beside this word. To search for the word "
                           "itself, put it in quotes"));
      else if (terms->len > MAX_TERMS)
        sl_mistake_set (self->error, (SlPassage){ self->at, strlen (self->text) },
                        _ ("A filter can have at most %u conditions"), MAX_TERMS);
      else if (read_term (self, term))
        continue;
      return FALSE;
    }
  return TRUE;
}

static SlFilter *
parse (const char *text, SlFilterFlags flags, const char *const *fields, GError **error)
{
  g_autoptr (SlFilter) self = g_atomic_rc_box_new (SlFilter);
  SlPassage all;

  *self =
      (SlFilter){ g_utf8_make_valid (text, -1), flags, g_array_new (FALSE, TRUE, sizeof (SlTerm)) };
  g_array_set_clear_func (self->terms, (GDestroyNotify) sl_term_clear);
  if (!(flags & SL_FILTER_REGEX))
    return read_terms (&(Parser){ self->text, 0, fields, error }, self->terms)
               ? g_steal_pointer (&self)
               : NULL;
  all = (SlPassage){ 0, strlen (self->text) };
  g_array_append_vals (self->terms,
                       &(SlTerm){ .relation = SL_RELATION_REGEX,
                                  .value = g_strdup (self->text),
                                  .is_quoted = TRUE,
                                  .place = all,
                                  .value_place = all },
                       1);
  return sl_term_prepare (&g_array_index (self->terms, SlTerm, 0), error) ? g_steal_pointer (&self)
                                                                          : NULL;
}

SlFilter *
sl_filter_parse (const char *text, SlFilterFlags flags, GError **error)
{
  return parse (text, flags, item_fields, error);
}

SlFilter *
sl_filter_parse_for (const char *text, const char *const *fields, GError **error)
{
  return parse (text, 0, fields, error);
}

SlFilter *
sl_filter_ref (SlFilter *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
filter_clear (gpointer data)
{
  g_free (((SlFilter *) data)->text);
  g_array_unref (((SlFilter *) data)->terms);
}

void
sl_filter_unref (SlFilter *self)
{
  g_atomic_rc_box_release_full (self, filter_clear);
}

gboolean
sl_filter_passes (const SlFilter *self, SlTermTest accepts, gconstpointer thing)
{
  gboolean holds = TRUE;

  for (guint i = 0; i < self->terms->len; i++)
    {
      const SlTerm *term = sl_filter_get_term (self, i);

      if (!holds && !term->is_alternative)
        return FALSE;
      if (!holds || !term->is_alternative)
        holds = term->is_negated ? !accepts (term, i, thing) : accepts (term, i, thing);
    }
  return holds;
}

gboolean
sl_filter_check_unmet (const SlFilter *self, GError **error)
{
  for (guint i = 0; i + 1 < self->terms->len; i++)
    {
      const SlTerm *term = sl_filter_get_term (self, i);

      if (term->field == NULL && !term->is_quoted &&
          g_strv_contains ((const char *[]){ "or", "and", "not", NULL }, term->value))
        {
          sl_mistake_set (error, term->place, _ ("Write OR, AND and NOT in capitals"));
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
sl_filter_reads_arguments (const SlFilter *self)
{
  for (guint i = 0; self != NULL && i < self->terms->len; i++)
    {
      const char *field = sl_filter_get_term (self, i)->field;

      if (field != NULL ? sl_key_get_kind (field) == SL_KEY_ARGUMENT
                        : (self->flags & SL_FILTER_IN_ARGUMENTS) != 0)
        return TRUE;
    }
  return FALSE;
}
