#include "analysis/build/sl-build-matching.h"

#include "analysis/build/sl-build-private.h"
#include "analysis/build/sl-header-paths.h"

typedef struct
{
  SlBuild *other;
  GPtrArray *folders;    /* the keys of old and new folders, in turn */
  GHashTable *spellings; /* the other's headers, by key */
  SlBuild *copy;
} Matching;

gboolean
sl_path_map_entry_is_valid (const char *entry)
{
  return *entry != '=' && strchr (entry, '=') != NULL;
}

/* With a slash at the end, unless it is empty. */
static char *
dup_folder (const char *path, gsize length)
{
  g_autofree char *given = g_strndup (path, length);
  g_autofree char *key = sl_header_dup_key (given);

  return g_strconcat (key, *key == '\0' || g_str_has_suffix (key, "/") ? "" : "/", NULL);
}

static GHashTable *
dup_spellings (SlBuild *build)
{
  GHashTable *spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, build->labels); g_hash_table_iter_next (&iter, &name, NULL);)
    g_hash_table_insert (spellings, sl_header_dup_key (name), name);
  return spellings;
}

/* NULL if no entry applies. The first that does counts. */
static char *
dup_moved (const Matching *self, const char *path)
{
  for (guint i = 0; i < self->folders->len; i += 2)
    if (g_str_has_prefix (path, self->folders->pdata[i]))
      return g_strconcat (self->folders->pdata[i + 1], path + strlen (self->folders->pdata[i]),
                          NULL);
  return NULL;
}

static const char *
match_file (const Matching *self, const char *name)
{
  g_autofree char *moved = name != NULL ? dup_moved (self, name) : NULL;

  return moved != NULL ? sl_build_intern (self->copy, moved)->bytes : name;
}

static const char *
match_header (const Matching *self, const char *name)
{
  g_autofree char *key = name != NULL ? sl_header_dup_key (name) : NULL;
  const char *moved = match_file (self, key);
  const char *spelling = key != NULL ? g_hash_table_lookup (self->spellings, moved) : NULL;

  return spelling != NULL ? spelling : moved != key ? moved : name;
}

/* A lambda or an unnamed type is called after its place: "(lambda at /src/a.cpp:3:5)". */
static const char *
match_template (const Matching *self, const char *name)
{
  g_autoptr (GString) text = NULL;

  if (self->folders->len == 0 || strstr (name, " at ") == NULL)
    return name;
  text = g_string_new (name);
  for (guint i = 0; i < self->folders->len; i += 2)
    {
      g_autofree char *old = g_strconcat (" at ", self->folders->pdata[i], NULL);
      g_autofree char *new = g_strconcat (" at ", self->folders->pdata[i + 1], NULL);

      g_string_replace (text, old, new, 0);
    }
  return sl_build_intern (self->copy, text->str)->bytes;
}

/* From twice the floor on, most of a row's cost is new for certain. */
static gboolean
may_have_been_cut (SlTimeSum cost, SlTimeSum floor)
{
  return floor > 0 && cost <= 2 * floor;
}

static void
copy_rows (const Matching *self, SlBuild *build, SlSubject subject)
{
  const GArray *rows = build->tables[subject].rows;
  const GArray *others = self->other->tables[subject].rows;
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  SlTimeSum floor = self->other->floors[subject];

  self->copy->floors[subject] = build->floors[subject];
  for (guint i = 0; floor > 0 && i < others->len; i++)
    g_hash_table_add (known, (char *) g_array_index (others, SlBuildRow, i).name);
  for (guint i = 0; i < rows->len; i++)
    {
      const SlBuildRow *row = &g_array_index (rows, SlBuildRow, i);
      const char *name = subject == SL_SUBJECT_HEADER ? match_header (self, row->name)
                                                      : match_template (self, row->name);

      if (!may_have_been_cut (row->cost.total, floor) || g_hash_table_contains (known, name))
        sl_build_put_row (self->copy, subject, name, row->cost);
    }
}

static char *
dup_include_key (const SlInclude *include)
{
  return g_strjoin ("\n", include->header, include->includer, NULL);
}

static void
copy_includes (const Matching *self, SlBuild *build)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SlTimeSum floor = self->other->include_floor;

  self->copy->include_floor = build->include_floor;
  for (guint i = 0; floor > 0 && i < self->other->includes->len; i++)
    g_hash_table_add (known,
                      dup_include_key (&g_array_index (self->other->includes, SlInclude, i)));
  for (guint i = 0; i < build->includes->len; i++)
    {
      SlInclude include = g_array_index (build->includes, SlInclude, i);
      g_autofree char *key = NULL;

      include.rival = NULL;
      include.includer = match_header (self, include.includer);
      include.header = match_header (self, include.header);
      if (!may_have_been_cut (include.self, floor) ||
          g_hash_table_contains (known, key = dup_include_key (&include)))
        sl_build_put_include (self->copy, include);
    }
}

SlBuild *
sl_build_dup_matched (SlBuild *build, SlBuild *other, const char *const *path_map)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) spellings = dup_spellings (other);
  Matching self = { other, folders, spellings, sl_build_new () };

  for (; path_map != NULL && *path_map != NULL; path_map++)
    {
      gsize length = strcspn (*path_map, "=");

      g_ptr_array_add (folders, dup_folder (*path_map, length));
      g_ptr_array_add (folders,
                       dup_folder (*path_map + length + 1, strlen (*path_map + length + 1)));
    }
  for (guint i = 0; i < build->compiles->len; i++)
    {
      SlCompile compile = g_array_index (build->compiles, SlCompile, i);

      compile.name = match_file (&self, compile.name);
      sl_build_put_compile (self.copy, build->axis, compile);
    }
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    if (subject != SL_SUBJECT_INSTANTIATION)
      copy_rows (&self, build, subject);
  copy_includes (&self, build);
  self.copy->axis = build->axis;
  self.copy->sums = build->sums;
  sl_build_settle (self.copy);
  return self.copy;
}

gboolean
sl_build_is_partial (SlBuild *self)
{
  gboolean is_partial = self->include_floor > 0;

  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    is_partial |= subject != SL_SUBJECT_INSTANTIATION && self->floors[subject] > 0;
  return is_partial;
}

/* The folders above what the ends of two paths share, or NULL if a path has none. */
static char *
dup_entry (const char *one, const char *other)
{
  const char *p = one + strlen (one);
  const char *q = other + strlen (other);
  gsize shared = 0;

  while (p > one && q > other && p[-1] == q[-1])
    {
      q--;
      shared = *--p == '/' ? strlen (p) : shared;
    }
  if (shared == 0 || strlen (one) == shared || strlen (other) == shared ||
      memchr (one, '=', strlen (one) - shared) != NULL)
    return NULL;
  return g_strdup_printf ("%.*s=%.*s", (int) (strlen (one) - shared), one,
                          (int) (strlen (other) - shared), other);
}

/* A project's headers, from their labels to their keys. */
static GHashTable *
dup_own_headers (SlBuild *build, GHashTable *spellings)
{
  GHashTable *headers = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer key;
  gpointer name;

  for (g_hash_table_iter_init (&iter, spellings); g_hash_table_iter_next (&iter, &key, &name);)
    if (!sl_header_is_library (key))
      g_hash_table_insert (headers, (char *) sl_build_get_label (build, name), key);
  return headers;
}

char *
sl_builds_guess_path_map (SlBuild *before, SlBuild *after)
{
  g_autoptr (GHashTable) old_spellings = dup_spellings (before);
  g_autoptr (GHashTable) new_spellings = dup_spellings (after);
  g_autoptr (GHashTable) old = dup_own_headers (before, old_spellings);
  g_autoptr (GHashTable) new = dup_own_headers (after, new_spellings);
  g_autoptr (GHashTable) votes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_headers = MIN (g_hash_table_size (old), g_hash_table_size (new));
  GHashTableIter iter;
  gpointer label;
  gpointer key;

  for (g_hash_table_iter_init (&iter, old); g_hash_table_iter_next (&iter, &label, &key);)
    {
      const char *namesake = g_hash_table_lookup (new, label);
      char *entry = namesake != NULL ? dup_entry (key, namesake) : NULL;
      guint count = entry != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (votes, entry)) + 1 : 0;

      if (2 * count > n_headers)
        return entry;
      if (entry != NULL)
        g_hash_table_insert (votes, entry, GUINT_TO_POINTER (count));
    }
  return NULL;
}
