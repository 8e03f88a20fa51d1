#include "analysis/build/sl-build-private.h"
#include "base/sl-sort.h"

/* What a root instantiation causes. One occurrence stands for all, which keeps the memory to the
 * number of names. */

typedef struct
{
  SlOccurrence occurrence;
  GArray *causes; /* SlCause, which in the end are named by their families */
} Sample;

void
sl_root_sample_free (gpointer sample)
{
  g_array_unref (((Sample *) sample)->causes);
  g_free (sample);
}

GArray *
sl_build_offer_root (SlBuild *self, const SlOccurrence *root)
{
  Sample *sample = g_hash_table_lookup (self->causes, root->name);

  if (sample == NULL)
    {
      sample = g_new (Sample, 1);
      sample->causes = g_array_new (FALSE, FALSE, sizeof (SlCause));
      g_hash_table_insert (self->causes, (char *) root->name, sample);
    }
  else if (sl_occurrence_compare (&sample->occurrence, root) < 0)
    return NULL;
  sample->occurrence = *root;
  return g_array_set_size (sample->causes, 0);
}

static int
by_name (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlCause *) a)->name->id, ((const SlCause *) b)->name->id);
}

static int
more_self_first (gconstpointer a, gconstpointer b)
{
  const SlBuildRow *one = a;
  const SlBuildRow *other = b;

  return one->cost.self != other->cost.self ? SL_COMPARE (other->cost.self, one->cost.self)
                                            : strcmp (one->name, other->name);
}

static GArray *
dup_leading_families (GArray *all)
{
  g_autoptr (GArray) causes = g_array_copy (all);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (SlBuildRow));

  g_array_sort (causes, by_name);
  for (guint i = 0; i < causes->len; i++)
    {
      const SlCause *cause = &g_array_index (causes, SlCause, i);
      SlCost *cost;

      if (i == 0 || cause[-1].name != cause->name)
        g_array_append_vals (rows, &(SlBuildRow){ .name = cause->name->bytes }, 1);
      cost = &g_array_index (rows, SlBuildRow, rows->len - 1).cost;
      cost->count++;
      cost->self += cause->self;
    }
  g_array_sort (rows, more_self_first);
  return g_array_set_size (rows, MIN (rows->len, SL_BUILD_MAX_CAUSES));
}

void
sl_build_group_causes (SlBuild *self, const SlInterned *const *families)
{
  const GArray *places = self->tables[SL_SUBJECT_TEMPLATE].places;
  GHashTableIter iter;
  Sample *sample;

  for (g_hash_table_iter_init (&iter, self->causes);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &sample);)
    {
      for (guint i = 0; i < sample->causes->len; i++)
        {
          SlCause *cause = &g_array_index (sample->causes, SlCause, i);

          cause->name = families[g_array_index (places, guint32, cause->name->id) - 1];
        }
    }
}

GArray *
sl_build_dup_causes (SlBuild *self, const SlBuildRow *root)
{
  const Sample *sample = g_hash_table_lookup (self->causes, root->name);

  return sample != NULL ? dup_leading_families (sample->causes) : NULL;
}
