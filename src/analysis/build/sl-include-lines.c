#include "analysis/build/sl-include-lines.h"

#include <glib/gstdio.h>

#include "analysis/build/sl-header-paths.h"

#define BLANKS " \t"
#define MAX_FILE_SIZE (4 << 20)
#define MAX_NAMESAKES 64

static void
read_directive (GPtrArray *names, const char *p)
{
  const char *quote = g_str_has_prefix (p, "include")
                          ? p + strlen ("include") + strspn (p + strlen ("include"), BLANKS)
                          : "";
  gsize length = *quote == '<' || *quote == '"' ? strcspn (quote + 1, ">\"\n") : 0;

  if (length > 0)
    g_ptr_array_add (names, g_strndup (quote + 1, length));
}

/* The start of the next line that begins outside a comment. */
static const char *
skip_line (const char *p)
{
  while (*(p += strcspn (p, "/\n")) == '/')
    if (p[1] == '*')
      {
        const char *end = strstr (p + 2, "*/");

        p = end != NULL ? end + 2 : p + strlen (p);
      }
    else
      p += p[1] == '/' ? strcspn (p, "\n") : 1;
  return p + (*p != '\0');
}

GPtrArray *
sl_text_dup_includes (const char *text)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (const char *p = text; *p != '\0'; p = skip_line (p))
    if (*(p += strspn (p, BLANKS)) == '#')
      read_directive (names, p + 1 + strspn (p + 1, BLANKS));
  return names;
}

static const char *
skip_folders (const char *key)
{
  const char *slash = strrchr (key, '/');

  return slash != NULL ? slash + 1 : key;
}

SlHeaderIndex *
sl_header_index_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
}

void
sl_header_index_add (SlHeaderIndex *self, const char *key)
{
  GPtrArray *namesakes = g_hash_table_lookup (self, skip_folders (key));

  if (namesakes == NULL)
    g_hash_table_insert (self, (char *) skip_folders (key), namesakes = g_ptr_array_new ());
  g_ptr_array_add (namesakes, (char *) key);
}

/* The search path is unknown. So it takes the file beside the includer, or else the only one that
 * ends as @name does, or of a library's the one that lies highest. */
static const char *
resolve (SlHeaderIndex *self, const char *folder, const char *name)
{
  const GPtrArray *namesakes = g_hash_table_lookup (self, skip_folders (name));
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *beside = sl_header_dup_key (path);
  g_autofree char *end = g_strconcat ("/", name, NULL);
  const char *found = NULL;
  gboolean is_unclear = FALSE;

  for (guint i = 0; namesakes != NULL && namesakes->len <= MAX_NAMESAKES && i < namesakes->len; i++)
    {
      const char *key = namesakes->pdata[i];

      if (g_str_equal (key, beside))
        return key;
      if (!g_str_has_suffix (key, end))
        continue;
      is_unclear |= found != NULL && !(sl_header_is_library (key) && sl_header_is_library (found));
      if (found == NULL || strlen (key) < strlen (found) ||
          (strlen (key) == strlen (found) && strcmp (key, found) < 0))
        found = key;
    }
  return is_unclear ? NULL : found;
}

GPtrArray *
sl_header_index_dup_included (SlHeaderIndex *self, const char *path)
{
  GPtrArray *keys = g_ptr_array_new ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = NULL;
  g_autoptr (GPtrArray) names = NULL;
  GStatBuf status;

  if (!g_path_is_absolute (path) || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) ||
      status.st_size == 0 || status.st_size > MAX_FILE_SIZE ||
      !g_file_get_contents (path, &text, NULL, NULL))
    return keys;
  names = sl_text_dup_includes (text);
  for (guint i = 0; i < names->len; i++)
    {
      const char *key = resolve (self, folder, names->pdata[i]);

      if (key != NULL)
        g_ptr_array_add (keys, (char *) key);
    }
  return keys;
}
