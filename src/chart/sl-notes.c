#include "chart/sl-notes.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define MAX_NAME_LENGTH 60
#define MAX_EXCERPT_LENGTH 24

static void
note_clear (gpointer data)
{
  g_free (((SlNote *) data)->name);
  g_free (((SlNote *) data)->text);
}

GArray *
sl_notes_new (void)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (SlNote));

  g_array_set_clear_func (notes, note_clear);
  return notes;
}

static guint
count_before (const GArray *notes, SlRange time)
{
  guint low = 0;

  for (guint high = notes->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      SlRange other = g_array_index (notes, SlNote, middle).time;

      if (other.start < time.start || (other.start == time.start && other.end < time.end))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const SlNote *
sl_notes_find (const GArray *notes, SlRange time)
{
  guint place = count_before (notes, time);

  return place < notes->len && sl_range_equal (g_array_index (notes, SlNote, place).time, time)
             ? &g_array_index (notes, SlNote, place)
             : NULL;
}

static void
add_words (char **words, const char *separator, const char *more)
{
  g_autofree char *old = *words;

  if (strstr (old, more) != NULL)
    *words = g_strdup (old);
  else
    *words =
        strstr (more, old) != NULL ? g_strdup (more) : g_strconcat (old, separator, more, NULL);
}

void
sl_notes_add (GArray *notes, SlRange time, const char *name, const char *text)
{
  guint place = count_before (notes, time);

  if (sl_notes_find (notes, time) == NULL)
    g_array_insert_vals (notes, place, &(SlNote){ time, g_strdup (""), g_strdup ("") }, 1);
  add_words (&g_array_index (notes, SlNote, place).name, ", ", name);
  add_words (&g_array_index (notes, SlNote, place).text, "\n", text);
}

void
sl_notes_add_all (GArray *notes, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    {
      const SlNote *note = &g_array_index (others, SlNote, i);

      sl_notes_add (notes, note->time, note->name, note->text);
    }
}

GArray *
sl_notes_copy (const GArray *notes)
{
  GArray *copy = sl_notes_new ();

  sl_notes_add_all (copy, notes);
  return copy;
}

void
sl_notes_remove (GArray *notes, SlRange time)
{
  if (sl_notes_find (notes, time) != NULL)
    g_array_remove_index (notes, count_before (notes, time));
}

gboolean
sl_notes_equal (const GArray *one, const GArray *other)
{
  for (guint i = 0; one->len == other->len && i < one->len; i++)
    {
      const SlNote *a = &g_array_index (one, SlNote, i);
      const SlNote *b = &g_array_index (other, SlNote, i);

      if (!sl_range_equal (a->time, b->time) || !g_str_equal (a->name, b->name) ||
          !g_str_equal (a->text, b->text))
        return FALSE;
    }
  return one->len == other->len;
}

guint
sl_notes_count_worded (const GArray *notes)
{
  guint count = 0;

  for (guint i = 0; i < notes->len; i++)
    count += sl_note_is_worded (&g_array_index (notes, SlNote, i));
  return count;
}

static char *
dup_excerpt (const char *text)
{
  g_autofree char *line = sl_printable (text, (gssize) strcspn (text, "\n"));
  g_autofree char *start =
      g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), MAX_EXCERPT_LENGTH));

  return g_strconcat (start, g_str_equal (start, line) ? "" : "…", NULL);
}

static char *
add_length (const SlNote *self, const char *words, SlTrace *trace)
{
  g_autofree char *length = NULL;

  if (sl_note_is_marker (self) || sl_trace_is_in_capture_order (trace))
    return g_strdup (words);
  length =
      sl_time_format (sl_trace_get_axis (trace), (SlTimeSum) self->time.end - self->time.start);
  return g_strconcat (words, *words != '\0' ? " · " : "", length, NULL);
}

char *
sl_note_dup_label (const SlNote *self, SlTrace *trace)
{
  g_autofree char *words =
      *self->name != '\0' ? sl_shorten (self->name, MAX_NAME_LENGTH) : dup_excerpt (self->text);

  return add_length (self, words, trace);
}

char *
sl_note_dup_heading (const SlNote *self, SlTrace *trace)
{
  g_autofree char *name = sl_printable (self->name, -1);

  return add_length (self,
                     *name != '\0'              ? name
                     : sl_note_is_marker (self) ? _ ("Marker")
                                                : _ ("Measurement"),
                     trace);
}

char *
sl_note_dup_text (const SlNote *self, glong max_characters)
{
  g_autofree char *start =
      g_utf8_substring (self->text, 0, MIN (g_utf8_strlen (self->text, -1), max_characters));
  g_auto (GStrv) lines = g_strsplit (start, "\n", -1);
  GString *text = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *line = sl_printable (lines[i], -1);

      g_string_append_printf (text, i > 0 ? "\n%s" : "%s", line);
    }
  return g_string_free (g_string_append (text, g_str_equal (start, self->text) ? "" : "…"), FALSE);
}
