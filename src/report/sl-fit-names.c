#include "report/sl-fit-names.h"

#include <string.h>

#include "base/sl-strings.h"

#define ELLIPSIS "…"

typedef struct
{
  char *whole; /* printable */
  char *fitted;
} Name;

static int
measure_character (const char *p)
{
  gunichar character = g_utf8_get_char (p);

  return g_unichar_iszerowidth (character) ? 0 : 1 + g_unichar_iswide (character);
}

int
sl_text_measure (const char *text)
{
  int columns = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    columns += measure_character (text);
  return columns;
}

static const char *
go_right (const char *p, int columns)
{
  while (*p != '\0' && (columns -= measure_character (p)) >= 0)
    p = g_utf8_next_char (p);
  return p;
}

static const char *
go_left (const char *start, const char *p, int columns)
{
  while (p > start && (columns -= measure_character (g_utf8_prev_char (p))) >= 0)
    p = g_utf8_prev_char (p);
  return p;
}

static char *
keep_ends (const char *text, int width)
{
  const char *head_end = go_right (text, width / 2);

  if (*go_right (text, width) == '\0')
    return g_strdup (text);
  return g_strdup_printf ("%.*s" ELLIPSIS "%s", (int) (head_end - text), text,
                          go_left (text, text + strlen (text), width - width / 2 - 1));
}

/* The start of @text, and then what surrounds @place. */
static char *
keep_place (const char *text, const char *place, int width)
{
  const char *head_end = go_right (text, width / 3);
  const char *start = go_left (text, place, width / 6);
  g_autofree char *rest = NULL;

  if (start <= head_end)
    return g_strdup_printf ("%.*s" ELLIPSIS, (int) (go_right (text, width - 1) - text), text);
  rest = keep_ends (start, width - width / 3 - 1);
  return g_strdup_printf ("%.*s" ELLIPSIS "%s", (int) (head_end - text), text, rest);
}

/* Where @text first departs from @other. */
static const char *
find_parting (const char *text, const char *other)
{
  while (*text != '\0' && g_utf8_get_char (text) == g_utf8_get_char (other))
    {
      text = g_utf8_next_char (text);
      other = g_utf8_next_char (other);
    }
  return text;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const Name *one = *(Name *const *) a;
  const Name *other = *(Name *const *) b;
  int order = strcmp (one->fitted, other->fitted);

  return order != 0 ? order : strcmp (one->whole, other->whole);
}

/* Once sorted, a name shares most with a neighbour, and is told from all where it leaves that. */
static void
tell_apart (const GPtrArray *distinct, int width)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autofree const char **partings = g_new0 (const char *, distinct->len);
  Name **names;

  g_ptr_array_extend (sorted, (GPtrArray *) distinct, NULL, NULL);
  g_ptr_array_sort (sorted, compare_names);
  names = (Name **) sorted->pdata;
  for (guint i = 1; i < sorted->len; i++)
    if (g_str_equal (names[i - 1]->fitted, names[i]->fitted))
      {
        const char *parting = find_parting (names[i - 1]->whole, names[i]->whole);

        if (partings[i - 1] == NULL || parting > partings[i - 1])
          partings[i - 1] = parting;
        partings[i] = find_parting (names[i]->whole, names[i - 1]->whole);
      }
  for (guint i = 0; i < sorted->len; i++)
    if (partings[i] != NULL && !g_str_equal (names[i]->fitted, names[i]->whole))
      {
        g_free (names[i]->fitted);
        names[i]->fitted = keep_place (names[i]->whole, partings[i], width);
      }
}

static void
number_clashes (const GPtrArray *distinct, int width)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  guint number = 1;

  for (guint i = 0; i < distinct->len; i++)
    {
      Name *name = distinct->pdata[i];

      while (g_hash_table_contains (taken, name->fitted))
        {
          g_autofree char *mark = g_strdup_printf (" #%u", ++number);
          g_autofree char *shorter = keep_ends (name->fitted, width - (int) strlen (mark));

          g_free (name->fitted);
          name->fitted = g_strconcat (shorter, mark, NULL);
        }
      g_hash_table_add (taken, name->fitted);
    }
}

static void
free_name (gpointer data)
{
  Name *name = data;

  g_free (name->whole);
  g_free (name->fitted);
  g_free (name);
}

static Name *
name_new (const char *original, int width)
{
  Name *name = g_new (Name, 1);

  name->whole = sl_printable (original, -1);
  name->fitted = keep_ends (name->whole, width);
  return name;
}

GPtrArray *
sl_fit_names (const GPtrArray *names, int width)
{
  g_autoptr (GHashTable) by_original = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) distinct = g_ptr_array_new_with_free_func (free_name);
  GPtrArray *fitted = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    if (!g_hash_table_contains (by_original, names->pdata[i]))
      {
        g_ptr_array_add (distinct, name_new (names->pdata[i], width));
        g_hash_table_insert (by_original, names->pdata[i], distinct->pdata[distinct->len - 1]);
      }
  tell_apart (distinct, width);
  number_clashes (distinct, width);
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (
        fitted, g_strdup (((Name *) g_hash_table_lookup (by_original, names->pdata[i]))->fitted));
  return fitted;
}
