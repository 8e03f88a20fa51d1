#include "analysis/build/sl-shared-files.h"

#include "base/sl-sort.h"

#define MAX_SKIPPED_FOLDERS 16

/* A build's paths, from the byte @start on. */
typedef struct
{
  SlBuild *build;
  gsize start;
} Paths;

static guint
count_paths (Paths paths)
{
  return sl_build_get_compiles (paths.build)->len;
}

static const SlCompile *
get_compile (Paths paths, guint index)
{
  return &g_array_index (sl_build_get_compiles (paths.build), SlCompile, index);
}

static const char *
get_path (Paths paths, guint index)
{
  return get_compile (paths, index)->name + paths.start;
}

static gboolean
skip_common_folder (Paths *paths)
{
  const char *first = count_paths (*paths) > 0 ? get_path (*paths, 0) : "";
  gsize length = strcspn (first, "/") + 1;

  if (first[length - 1] != '/')
    return FALSE;
  for (guint i = 1; i < count_paths (*paths); i++)
    if (strncmp (get_path (*paths, i), first, length) != 0)
      return FALSE;
  paths->start += length;
  return TRUE;
}

/* From a path to its SlCompile. */
static GHashTable *
gather (Paths paths)
{
  GHashTable *compiles = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < count_paths (paths); i++)
    g_hash_table_insert (compiles, (gpointer) get_path (paths, i),
                         (gpointer) get_compile (paths, i));
  return compiles;
}

static guint
count_shared (Paths paths, GHashTable *others)
{
  guint count = 0;

  for (guint i = 0; i < count_paths (paths); i++)
    count += g_hash_table_contains (others, get_path (paths, i));
  return count;
}

static void
choose_starts (Paths *best_before, Paths *best_after)
{
  Paths before = *best_before;
  guint most = 0;

  for (guint i = 0; i == 0 || (i <= MAX_SKIPPED_FOLDERS && skip_common_folder (&before)); i++)
    {
      g_autoptr (GHashTable) others = gather (before);
      Paths after = { best_after->build, 0 };

      for (guint k = 0; k == 0 || (k <= MAX_SKIPPED_FOLDERS && skip_common_folder (&after)); k++)
        if (count_shared (after, others) > most)
          {
            most = count_shared (after, others);
            *best_before = before;
            *best_after = after;
          }
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static SlSharedFiles
match (Paths paths, Paths other, SlReport *report)
{
  g_autoptr (GHashTable) others = gather (other);
  SlSharedFiles files = { count_shared (paths, others), 0, g_ptr_array_new () };

  for (guint i = 0; i < count_paths (paths); i++)
    if (g_hash_table_contains (others, get_path (paths, i)))
      files.length += get_compile (paths, i)->compile;
    else
      g_ptr_array_add (files.unmatched,
                       g_string_chunk_insert (report->strings, get_compile (paths, i)->name));
  files.length =
      sl_axis_convert (files.length, sl_build_get_axis (paths.build), report->times.axis);
  g_ptr_array_sort (files.unmatched, compare_names);
  return files;
}

/* The first side adds only what the second lacks. */
static void
list_changes (const Paths *sides, guint side, SlReport *report, GArray *changes)
{
  g_autoptr (GHashTable) others = gather (sides[!side]);

  for (guint i = 0; i < count_paths (sides[side]); i++)
    {
      const SlCompile *compiles[2];
      SlFileChange change = { 0 };

      compiles[side] = get_compile (sides[side], i);
      compiles[!side] = g_hash_table_lookup (others, get_path (sides[side], i));
      if (side == 0 && compiles[1] != NULL)
        continue;
      change.name = g_string_chunk_insert (report->strings, compiles[side]->name);
      for (guint k = 0; k < G_N_ELEMENTS (compiles); k++)
        if (!(change.is_absent[k] = compiles[k] == NULL))
          change.times[k] = sl_axis_convert (
              compiles[k]->compile, sl_build_get_axis (sides[k].build), report->times.axis);
      g_array_append_val (changes, change);
    }
}

static int
larger_change_first (gconstpointer a, gconstpointer b)
{
  const SlFileChange *one = a;
  const SlFileChange *other = b;
  int order =
      SL_COMPARE (ABS (other->times[1] - other->times[0]), ABS (one->times[1] - one->times[0]));

  return order != 0 ? order : strcmp (one->name, other->name);
}

GArray *
sl_match_files (SlBuild *before,
                SlBuild *after,
                SlReport *report,
                SlSharedFiles *before_files,
                SlSharedFiles *after_files)
{
  Paths one = { before, 0 };
  Paths other = { after, 0 };
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SlFileChange));

  choose_starts (&one, &other);
  *before_files = match (one, other, report);
  *after_files = match (other, one, report);
  for (guint side = 0; side < 2; side++)
    list_changes ((const Paths[]){ one, other }, side, report, changes);
  g_array_sort (changes, larger_change_first);
  return changes;
}
