#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "chart/sl-figure-private.h"

/* Of more files, the first and the last stand for all. */
#define MAX_FILES_NAMED 4

static GPtrArray *
list_files (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *path =
          sl_document_dup_file_name (((const SlPart *) parts->pdata[i])->document);

      if (g_hash_table_contains (seen, path))
        continue;
      g_hash_table_add (seen, path);
      g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  return paths;
}

char *
sl_figure_dup_file_names (SlTrace *trace)
{
  g_autoptr (GPtrArray) paths = list_files (trace);
  guint n_components = sl_paths_count_telling_components (paths);
  g_autofree char *count = sl_format_count (paths->len);
  GString *names;

  if (paths->len > MAX_FILES_NAMED)
    /* Translators: the title of a picture: its first and last file, and how many there are. */
    return g_strdup_printf (ngettext ("%s … %s (%s file)", "%s … %s (%s files)", paths->len),
                            sl_path_get_tail (paths->pdata[0], n_components),
                            sl_path_get_tail (paths->pdata[paths->len - 1], n_components), count);
  names = g_string_new (NULL);
  for (guint i = 0; i < paths->len; i++)
    g_string_append (g_string_append (names, i > 0 ? " + " : ""),
                     sl_path_get_tail (paths->pdata[i], n_components));
  return g_string_free (names, FALSE);
}

char *
sl_figure_dup_default_title (SlTrace *trace)
{
  g_autoptr (GPtrArray) paths = list_files (trace);
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; paths->len == 1 && i < parts->len; i++)
    {
      const char *title = ((const SlPart *) parts->pdata[i])->producer->picture_title;

      if (title != NULL)
        return g_strdup (_ (title));
    }
  return sl_figure_dup_file_names (trace);
}

const char *
sl_figure_get_run_name (const char *const *names, guint side)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  g_ptr_array_add (paths, (char *) names[0]);
  g_ptr_array_add (paths, (char *) names[1]);
  return sl_path_get_tail (names[side], sl_paths_count_telling_components (paths));
}

char *
sl_figure_dup_comparison_title (const char *const *names)
{
  return g_strconcat (sl_figure_get_run_name (names, 0), " → ", sl_figure_get_run_name (names, 1),
                      NULL);
}
