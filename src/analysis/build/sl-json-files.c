#include "analysis/build/sl-json-files.h"

#include "base/sl-strings.h"

#define ATTRIBUTES                                                                                 \
  G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE                                \
                                 "," G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK

typedef struct
{
  GArray *found;
  GArray *folders; /* yet to be read */
  GHashTable *seen;
  SlProblems *problems;
  SlJob *job;
} Walk;

static void
clear_named_file (gpointer data)
{
  SlNamedFile *self = data;

  g_object_unref (self->file);
  g_free (self->name);
}

GArray *
sl_named_files_new (void)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (SlNamedFile));

  g_array_set_clear_func (files, clear_named_file);
  return files;
}

void
sl_named_files_add (GArray *files, GFile *file, const char *name)
{
  g_array_append_vals (files, &(SlNamedFile){ g_object_ref (file), g_strdup (name), 0 }, 1);
}

gboolean
sl_file_is_folder (GFile *file)
{
  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY;
}

static void
add_once (Walk *self, GArray *files, GFile *file, const char *name, gsize folder_length)
{
  if (!g_hash_table_add (self->seen, g_object_ref (file)))
    return;
  sl_named_files_add (files, file, name);
  g_array_index (files, SlNamedFile, files->len - 1).folder_length = folder_length;
}

static gboolean
has_json_suffix (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_str_has_suffix (lower, ".json") || g_str_has_suffix (lower, ".json.gz") ||
         g_str_has_suffix (lower, ".json.zst") || g_str_has_suffix (lower, ".json.xz") ||
         g_str_has_suffix (lower, ".json.bz2");
}

static void
visit (Walk *self, const SlNamedFile *folder, GFileInfo *info)
{
  const char *base = g_file_info_get_name (info);
  GFileType type = g_file_info_get_file_type (info);
  gboolean is_folder = type == G_FILE_TYPE_DIRECTORY && !g_file_info_get_is_symlink (info);

  if (is_folder || (type == G_FILE_TYPE_REGULAR && has_json_suffix (base)))
    {
      g_autoptr (GFile) file = g_file_get_child (folder->file, base);
      g_autofree char *shown = g_filename_display_name (base);
      g_autofree char *name = g_build_filename (folder->name, shown, NULL);

      add_once (self, is_folder ? self->folders : self->found, file, name,
                folder->folder_length > 0 ? folder->folder_length : strlen (name) - strlen (shown));
    }
}

static void
read_folder (Walk *self, SlNamedFile folder)
{
  GCancellable *cancellable = sl_job_get_cancellable (self->job);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileEnumerator) entries = g_file_enumerate_children (
      folder.file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, &error);
  GFileInfo *info;

  while (entries != NULL && g_file_enumerator_iterate (entries, &info, NULL, cancellable, &error) &&
         info != NULL)
    visit (self, &folder, info);
  if (error != NULL)
    sl_problems_add_loss (self->problems, folder.name, error->message, NULL, 1);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return sl_natural_compare (((const SlNamedFile *) a)->name, ((const SlNamedFile *) b)->name);
}

GArray *
sl_json_files_find (const GArray *roots, SlProblems *problems, SlJob *job)
{
  g_autoptr (GArray) folders = sl_named_files_new ();
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  Walk walk = { sl_named_files_new (), folders, seen, problems, job };

  for (guint i = 0; i < roots->len; i++)
    {
      const SlNamedFile *root = &g_array_index (roots, SlNamedFile, i);

      add_once (&walk, sl_file_is_folder (root->file) ? folders : walk.found, root->file,
                root->name, 0);
    }
  for (guint i = 0; i < folders->len && !sl_job_is_cancelled (job); i++)
    read_folder (&walk, g_array_index (folders, SlNamedFile, i));
  g_array_sort (walk.found, compare_names);
  return walk.found;
}
