#include "analysis/build/sl-build-private.h"
#include "analysis/build/sl-header-paths.h"
#include "base/sl-sort.h"

/* What the includes of a project's own files cost. */

static gint64
get_duration (const SlOccurrence *occurrence)
{
  return occurrence->range.end - occurrence->range.start;
}

/* Only a header without a guard can be read within itself. */
static void
count_step (SlBuild *self, guint32 edge, const SlOccurrence *occurrence, GHashTable *outermost)
{
  const SlOccurrence *earlier = g_hash_table_lookup (outermost, GUINT_TO_POINTER (edge));
  SlInclude *include;

  if (edge >= self->includes->len)
    g_array_set_size (self->includes, edge + 1);
  include = &g_array_index (self->includes, SlInclude, edge);
  if (earlier != NULL && earlier->range.start <= occurrence->range.start &&
      earlier->range.end >= occurrence->range.end)
    return;
  g_hash_table_insert (outermost, GUINT_TO_POINTER (edge), (gpointer) occurrence);
  if (include->n_files == 0 || sl_occurrence_compare (occurrence, &include->longest) < 0)
    include->longest = *occurrence;
  include->n_files += earlier == NULL;
  include->total += get_duration (occurrence);
}

void
sl_build_count_includes (SlBuild *self,
                         const SlIncludeStep *steps,
                         const SlOccurrence *occurrences,
                         gsize count)
{
  guint32 tree = sl_interner_add (self->trees, steps, count * sizeof *steps)->id;
  g_autoptr (GHashTable) outermost = g_hash_table_new (NULL, NULL);
  gint64 *own;

  if (tree == self->own_times->len)
    g_ptr_array_add (self->own_times, g_new0 (gint64, count));
  own = self->own_times->pdata[tree];
  for (gsize i = 0, n_read = sl_count_read_steps (steps, count); i < n_read; i++)
    {
      gint64 duration = get_duration (&occurrences[i]);

      count_step (self, steps[i].edge, &occurrences[i], outermost);

      /* Sums that are too large for any real build may wrap. */
      __builtin_add_overflow (own[i], duration, &own[i]);
      if (steps[i].parent != SL_NO_INCLUDER)
        __builtin_sub_overflow (own[steps[i].parent], duration, &own[steps[i].parent]);
    }
}

/* A header's time goes to the nearest include above it that the project makes. */
static void
charge (SlBuild *self, guint32 tree, const gboolean *is_own)
{
  const SlIncludeStep *steps = sl_table_get (self->trees, SlIncludeStep, tree);
  gsize count =
      sl_count_read_steps (steps, sl_interner_get (self->trees, tree)->length / sizeof *steps);
  const gint64 *times = self->own_times->pdata[tree];
  g_autofree guint32 *payers = g_new (guint32, count);

  for (gsize i = 0; i < count; i++)
    {
      payers[i] = is_own[steps[i].edge] ? steps[i].edge : payers[steps[i].parent];
      g_array_index (self->includes, SlInclude, payers[i]).self += MAX (times[i], 0);
    }
}

void
sl_build_choose_includes (SlBuild *self)
{
  guint n_edges = self->includes->len;
  g_autofree gboolean *is_own = g_new (gboolean, n_edges);
  guint n_kept = 0;

  for (guint i = 0; i < n_edges; i++)
    {
      guint32 includer = sl_table_get (self->edge_keys, SlEdgeKey, i)->includer;

      is_own[i] = includer == SL_NO_INCLUDER ||
                  !sl_header_is_library (sl_interner_get_string (self->names, includer));
    }
  for (guint32 tree = 0; tree < self->own_times->len; tree++)
    charge (self, tree, is_own);
  for (guint i = 0; i < n_edges; i++)
    {
      const SlEdgeKey *key = sl_table_get (self->edge_keys, SlEdgeKey, i);
      SlInclude include = g_array_index (self->includes, SlInclude, i);

      if (!is_own[i] || include.n_files == 0)
        continue;
      include.includer =
          key->includer != SL_NO_INCLUDER ? sl_build_spell_header (self, key->includer) : NULL;
      include.header = sl_build_spell_header (self, key->header);
      include.file = sl_build_get_file_name (self, include.longest.file);
      g_array_index (self->includes, SlInclude, n_kept++) = include;
    }
  g_array_set_size (self->includes, n_kept);
  g_ptr_array_set_size (self->own_times, 0);
}

static const char *
keep_name (SlBuild *self, const char *name)
{
  return name != NULL ? sl_build_intern (self, name)->bytes : NULL;
}

void
sl_build_put_include (SlBuild *self, SlInclude include)
{
  include.includer = keep_name (self, include.includer);
  include.header = keep_name (self, include.header);
  include.rival = keep_name (self, include.rival);
  include.file = keep_name (self, include.file);
  include.longest = (SlOccurrence){ .item = SL_NO_ITEM, .range = SL_RANGE_EMPTY };
  g_array_append_val (self->includes, include);
}

static void
add_header (SlBuild *self, GPtrArray *headers, const char *header)
{
  if (header != NULL && g_hash_table_add (self->labels, (char *) header))
    g_ptr_array_add (headers, (char *) header);
}

static void
make_labels (SlBuild *self)
{
  const GArray *rows = self->tables[SL_SUBJECT_HEADER].rows;
  g_autoptr (GPtrArray) headers = g_ptr_array_new ();
  g_autofree const char **keys = NULL;
  g_autofree const char **labels = NULL;

  for (guint i = 0; i < rows->len; i++)
    add_header (self, headers, g_array_index (rows, SlBuildRow, i).name);
  for (guint i = 0; i < self->includes->len; i++)
    {
      add_header (self, headers, g_array_index (self->includes, SlInclude, i).includer);
      add_header (self, headers, g_array_index (self->includes, SlInclude, i).header);
    }
  keys = g_new (const char *, headers->len);
  for (guint i = 0; i < headers->len; i++)
    {
      g_autofree char *key = sl_header_dup_key (headers->pdata[i]);

      keys[i] = keep_name (self, key);
    }
  labels = sl_headers_dup_labels (keys, headers->len);
  for (guint i = 0; i < headers->len; i++)
    g_hash_table_insert (self->labels, headers->pdata[i], (char *) labels[i]);
}

static int
costlier_first (gconstpointer a, gconstpointer b)
{
  const SlInclude *one = a;
  const SlInclude *other = b;

  if (one->self != other->self)
    return SL_COMPARE (other->self, one->self);
  return one->header != other->header ? strcmp (one->header, other->header)
                                      : g_strcmp0 (one->includer, other->includer);
}

void
sl_build_rank_includes (SlBuild *self)
{
  g_array_sort (self->includes, costlier_first);
  make_labels (self);
}

const GArray *
sl_build_get_includes (SlBuild *self)
{
  return self->includes;
}

const char *
sl_build_get_label (SlBuild *self, const char *header)
{
  const char *label = g_hash_table_lookup (self->labels, header);

  return label != NULL ? label : header;
}
