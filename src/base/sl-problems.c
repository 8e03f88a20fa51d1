#include "base/sl-problems.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define MAX_LINES_NAMED 5

struct _SlProblems
{
  GPtrArray *list;
  GHashTable *set;
};

static void
problem_free (gpointer data)
{
  SlProblem *problem = data;

  for (guint i = 0; i < problem->n_places; i++)
    g_free (problem->places[i].excerpt);
  g_free (problem->file);
  g_free (problem->message);
  g_free (problem);
}

static guint
problem_hash (gconstpointer data)
{
  const SlProblem *problem = data;

  return g_str_hash (problem->message) ^ g_str_hash (problem->file);
}

static gboolean
problem_equal (gconstpointer a, gconstpointer b)
{
  const SlProblem *one = a;
  const SlProblem *other = b;

  return g_str_equal (one->message, other->message) && g_str_equal (one->file, other->file);
}

SlProblems *
sl_problems_new (void)
{
  return g_new0 (SlProblems, 1);
}

void
sl_problems_free (SlProblems *self)
{
  g_clear_pointer (&self->set, g_hash_table_unref);
  g_clear_pointer (&self->list, g_ptr_array_unref);
  g_free (self);
}

static SlProblem *
ensure_problem (SlProblems *self, const char *file, const char *message)
{
  SlProblem wanted;
  SlProblem *problem;

  if (self->list == NULL)
    {
      self->list = g_ptr_array_new_with_free_func (problem_free);
      self->set = g_hash_table_new (problem_hash, problem_equal);
    }
  wanted.file = (char *) file;
  wanted.message = (char *) message;
  problem = g_hash_table_lookup (self->set, &wanted);
  if (problem == NULL)
    {
      problem = g_new0 (SlProblem, 1);
      problem->file = g_strdup (file);
      problem->message = g_strdup (message);
      g_ptr_array_add (self->list, problem);
      g_hash_table_add (self->set, problem);
    }
  return problem;
}

static void
add_place (SlProblem *problem, SlPlace place)
{
  if (problem->n_places == SL_PROBLEM_MAX_PLACES)
    return;
  place.excerpt = g_strdup (place.excerpt);
  problem->places[problem->n_places++] = place;
}

void
sl_problems_add (SlProblems *self,
                 const char *file,
                 const char *message,
                 const SlPlace *place,
                 guint64 count)
{
  SlProblem *problem = ensure_problem (self, file, message);

  problem->count += count;
  if (place != NULL)
    add_place (problem, *place);
}

void
sl_problems_add_loss (SlProblems *self,
                      const char *file,
                      const char *message,
                      const SlPlace *place,
                      guint64 count)
{
  sl_problems_add (self, file, message, place, count);
  ensure_problem (self, file, message)->is_loss = TRUE;
}

void
sl_problems_add_all (SlProblems *self, const SlProblems *other, guint64 lines, guint64 columns)
{
  for (guint i = 0; i < sl_problems_get_length (other); i++)
    {
      const SlProblem *from = sl_problems_get (other, i);
      SlProblem *to = ensure_problem (self, from->file, from->message);

      to->count += from->count;
      to->is_loss |= from->is_loss;
      for (guint k = 0; k < from->n_places; k++)
        {
          SlPlace place = from->places[k];

          place.column += place.line == 1 ? columns : 0;
          place.line += lines;
          add_place (to, place);
        }
    }
}

guint
sl_problems_get_length (const SlProblems *self)
{
  return self->list != NULL ? self->list->len : 0;
}

const SlProblem *
sl_problems_get (const SlProblems *self, guint index)
{
  return g_ptr_array_index (self->list, index);
}

guint64
sl_problems_get_total (const SlProblems *self)
{
  guint64 total = 0;

  for (guint i = 0; i < sl_problems_get_length (self); i++)
    total += sl_problems_get (self, i)->count;
  return total;
}

const SlProblem *
sl_problems_find_loss (const SlProblems *self)
{
  for (guint i = 0; i < sl_problems_get_length (self); i++)
    if (sl_problems_get (self, i)->is_loss)
      return sl_problems_get (self, i);
  return NULL;
}

static void
append_repeats (GString *out, const SlProblem *problem)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *count = sl_format_count (problem->count);
  guint named = MIN (problem->n_places, MAX_LINES_NAMED);

  g_string_append (out, " (");
  g_string_append_printf (out, ngettext ("%s time", "%s times", problem->count), count);
  for (guint i = 1; i < named; i++)
    if (problem->places[i].line != problem->places[i - 1].line)
      g_string_append_printf (lines, "%s%" G_GUINT64_FORMAT, lines->len > 0 ? ", " : "",
                              problem->places[i].line);
  if (lines->len > 0)
    {
      g_string_append (lines, problem->count > named ? ", …" : "");
      g_string_append (out, "; ");
      /* Translators: %s is a list of one or more line numbers. */
      g_string_append_printf (out,
                              ngettext ("also on line %s", "also on lines %s",
                                        strchr (lines->str, ',') != NULL ? 2 : 1),
                              lines->str);
    }
  g_string_append_c (out, ')');
}

char *
sl_problem_to_string (const SlProblem *problem)
{
  const SlPlace *place = &problem->places[0];
  g_autoptr (GString) out = g_string_new (problem->file);

  if (place->line > 0)
    g_string_append_printf (out, ":%" G_GUINT64_FORMAT, place->line);
  g_string_append (out, ": ");
  if (place->column > 0)
    {
      g_autofree char *column = g_strdup_printf ("%" G_GUINT64_FORMAT, place->column);

      g_string_append_printf (out, _ ("column %s"), column);
      g_string_append (out, ": ");
    }
  g_string_append (out, problem->message);
  if (problem->count > 1)
    append_repeats (out, problem);
  if (place->excerpt != NULL)
    g_string_append_printf (out, ": %s", place->excerpt);
  return sl_printable (out->str, -1);
}
