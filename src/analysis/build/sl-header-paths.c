#include "analysis/build/sl-header-paths.h"

#include <string.h>

#define SEPARATORS "/\\"
#define MAX_LABEL_FOLDERS 16

char *
sl_header_dup_key (const char *path)
{
  GString *key = g_string_new (strspn (path, SEPARATORS) > 0 ? "/" : "");
  gsize floor = key->len; /* what ".." cannot take back */
  gsize length;

  for (const char *p = path; *(p += strspn (p, SEPARATORS)) != '\0'; p += length)
    {
      gboolean is_up = (length = strcspn (p, SEPARATORS)) == 2 && g_str_has_prefix (p, "..");

      if (is_up && key->len > floor)
        {
          const char *slash = strrchr (key->str + floor, '/');

          g_string_truncate (key, slash != NULL ? (gsize) (slash - key->str) : floor);
        }
      else if (length > 1 || *p != '.')
        {
          if (key->len > 0 && key->str[key->len - 1] != '/')
            g_string_append_c (key, '/');
          g_string_append_len (key, p, (gssize) length);
          floor = is_up ? key->len : floor;
        }
    }
  return g_string_free (key, FALSE);
}

gboolean
sl_header_is_library (const char *key)
{
  static const char *const signs[] = {
    "/usr/include/",   "/usr/local/include/", "/usr/lib/",         "/include/c++/",
    "/lib/clang/",     "/lib64/clang/",       "/lib/gcc/",         "/sysroot/",
    ".sdk/",           "/Windows Kits/",      "/Tools/MSVC/",      "/Microsoft Visual Studio",
    "/mingw64/",       "/nix/store/",         "/opt/homebrew/",    "/opt/rocm",
    "/usr/local/cuda", "/site-packages/",     "/vcpkg_installed/", "/.conan",
    "/_deps/",         "/third_party/",       "/3rdparty/",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strstr (key, signs[i]) != NULL || (*key != '/' && g_str_has_prefix (key, signs[i] + 1)))
      return TRUE;
  return FALSE;
}

static const char *
add_folder (const char *key, const char *label)
{
  for (label -= label > key; label > key && label[-1] != '/';)
    label--;
  return label;
}

/* A library's header is known by what a program writes to include it, such as bits/stl_map.h. */
static const char *
find_first_label (GRegex *root, const char *key)
{
  g_autoptr (GMatchInfo) match = NULL;
  int end;

  if (sl_header_is_library (key) && g_regex_match (root, key, 0, &match) &&
      g_match_info_fetch_pos (match, 0, NULL, &end) && key[end] != '\0')
    return key + end;
  return add_folder (key, key + strlen (key));
}

const char **
sl_headers_dup_labels (const char *const *keys, guint count)
{
  g_autoptr (GRegex) root = g_regex_new (
      "^.*/include/([^/]*-linux-[^/]*/)?(c\\+\\+/(v?[0-9][^/]*/)?)?", G_REGEX_RAW, 0, NULL);
  const char **labels = g_new (const char *, count);
  gboolean is_unclear = TRUE;

  for (guint i = 0; i < count; i++)
    labels[i] = find_first_label (root, keys[i]);
  for (guint round = 0; is_unclear && round <= MAX_LABEL_FOLDERS; round++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
      g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);

      for (guint i = 0; i < count; i++)
        if (!g_hash_table_add (seen, (char *) labels[i]))
          g_hash_table_add (shared, (char *) labels[i]);
      is_unclear = g_hash_table_size (shared) > 0;
      for (guint i = 0; is_unclear && i < count; i++)
        if (g_hash_table_contains (shared, labels[i]))
          labels[i] = round < MAX_LABEL_FOLDERS ? add_folder (keys[i], labels[i]) : keys[i];
    }
  return labels;
}
