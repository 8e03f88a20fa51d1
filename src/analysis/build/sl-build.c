#include "analysis/build/sl-build-private.h"

#include "analysis/build/sl-cxx-names.h"
#include "base/sl-parallel.h"
#include "base/sl-sort.h"
#include "producers/sl-producers.h"

typedef struct
{
  SlBuild *build;
  SlSubject subject;
  const GArray *rows;
  const SlInterned **names;
} Regrouping;

static void
row_table_init (SlRowTable *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (SlBuildRow));
  self->places = g_array_new (FALSE, TRUE, sizeof (guint32));
}

static void
row_table_clear (SlRowTable *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->places, g_array_unref);
}

void
sl_row_table_add (SlRowTable *self, guint32 name, const SlBuildRow *part)
{
  SlBuildRow *row;
  guint32 *place;

  if (name >= self->places->len)
    g_array_set_size (self->places, name + 1);
  place = &g_array_index (self->places, guint32, name);
  if (*place == 0)
    {
      *place = g_array_append_vals (self->rows, part, 1)->len;
      return;
    }
  row = &g_array_index (self->rows, SlBuildRow, *place - 1);
  row->cost.count += part->cost.count;
  row->cost.total += part->cost.total;
  row->cost.self += part->cost.self;
  row->first_file = MIN (row->first_file, part->first_file);
  row->last_file = MAX (row->last_file, part->last_file);
}

SlBuild *
sl_build_new (void)
{
  SlBuild *self = g_atomic_rc_box_new0 (SlBuild);

  self->names = sl_interner_new ();
  self->chain_keys = sl_interner_new ();
  pthread_mutex_init (&self->lock, NULL);
  self->compiles = g_array_new (FALSE, FALSE, sizeof (SlCompile));
  self->file_names = g_ptr_array_new ();
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    row_table_init (&self->tables[subject]);
  sl_ranking_init (&self->slowest, sizeof (SlOccurrence), SL_BUILD_MAX_OCCURRENCES,
                   sl_occurrence_compare);
  self->chains = g_array_new (FALSE, TRUE, sizeof (SlChain));
  self->chains_by_header =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  return self;
}

SlBuild *
sl_build_new_for_trace (SlTrace *trace, SlScope scope)
{
  g_autofree char *name = sl_trace_dup_name (trace);
  const GPtrArray *parts = sl_trace_get_parts (trace);
  guint n_groups = sl_parts_count_groups (parts);
  g_autofree const char **names = g_new0 (const char *, n_groups);
  SlBuild *self = sl_build_new ();

  for (guint i = 0; i < parts->len; i++)
    {
      const SlPart *part = parts->pdata[i];
      const SlDocument *document = part->document;

      if (n_groups == 1 && document->archive_length == 0)
        names[0] = name;
      else if (part->producer == &sl_producer_clang)
        names[part->placement.group] = document->name + document->archive_length;
    }
  sl_build_add (self, 0, names, trace, scope);
  sl_build_finish (self);
  return self;
}

SlBuild *
sl_build_ref (SlBuild *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_build (gpointer data)
{
  SlBuild *self = data;

  g_hash_table_unref (self->chains_by_header);
  g_array_unref (self->chains);
  sl_ranking_clear (&self->slowest);
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    row_table_clear (&self->tables[subject]);
  g_ptr_array_unref (self->file_names);
  g_array_unref (self->compiles);
  pthread_mutex_destroy (&self->lock);
  sl_interner_free (self->chain_keys);
  sl_interner_free (self->names);
}

void
sl_build_unref (SlBuild *self)
{
  g_atomic_rc_box_release_full (self, clear_build);
}

const SlInterned *
sl_build_intern (SlBuild *self, const char *name)
{
  return sl_interner_add (self->names, name, strlen (name));
}

static void
rename_row (gsize index, guint worker, gpointer data)
{
  const Regrouping *regrouping = data;
  g_autofree char *name = sl_subject_dup_row_name (
      regrouping->subject, g_array_index (regrouping->rows, SlBuildRow, index).name);

  regrouping->names[index] = sl_build_intern (regrouping->build, name);
}

/* Replaces the rows of @subject by those of @source under their new names. Doing this last means
 * that each distinct name is demangled and folded once. */
static void
regroup (SlBuild *self, SlSubject subject, SlSubject source)
{
  const GArray *rows = self->tables[source].rows;
  g_autofree const SlInterned **names = g_new (const SlInterned *, rows->len);
  SlRowTable table;

  sl_parallel_for (rows->len, rename_row, &(Regrouping){ self, subject, rows, names });
  row_table_init (&table);
  for (guint i = 0; i < rows->len; i++)
    {
      SlBuildRow part = g_array_index (rows, SlBuildRow, i);

      part.name = names[i]->bytes;
      sl_row_table_add (&table, names[i]->id, &part);
    }
  row_table_clear (&self->tables[subject]);
  self->tables[subject] = table;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const SlBuildRow *one = a;
  const SlBuildRow *other = b;

  if (one->cost.total != other->cost.total)
    return SL_COMPARE (other->cost.total, one->cost.total);
  return strcmp (one->name, other->name);
}

static int
compare_compiles (gconstpointer a, gconstpointer b)
{
  const SlCompile *one = a;
  const SlCompile *other = b;

  if (one->compile != other->compile)
    return SL_COMPARE (other->compile, one->compile);
  return SL_COMPARE (one->file, other->file);
}

void
sl_build_finish (SlBuild *self)
{
  regroup (self, SL_SUBJECT_TEMPLATE_FAMILY, SL_SUBJECT_TEMPLATE);
  regroup (self, SL_SUBJECT_FUNCTION, SL_SUBJECT_FUNCTION);
  regroup (self, SL_SUBJECT_FUNCTION_FAMILY, SL_SUBJECT_FUNCTION);
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    {
      g_clear_pointer (&self->tables[subject].places, g_array_unref);
      g_array_sort (self->tables[subject].rows, compare_rows);
    }
  g_array_sort (self->compiles, compare_compiles);
  sl_ranking_settle (&self->slowest);
  sl_build_rank_chains (self);
}

SlAxis
sl_build_get_axis (SlBuild *self)
{
  return self->axis;
}

const SlCompile *
sl_build_get_sums (SlBuild *self)
{
  return &self->sums;
}

const GArray *
sl_build_get_compiles (SlBuild *self)
{
  return self->compiles;
}

const char *
sl_build_get_file_name (SlBuild *self, guint file)
{
  return file < self->file_names->len ? self->file_names->pdata[file] : NULL;
}

const GArray *
sl_build_get_rows (SlBuild *self, SlSubject subject)
{
  return self->tables[subject].rows;
}

static int
more_frequent_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlBuildRow *) b)->cost.count, ((const SlBuildRow *) a)->cost.count);
}

GArray *
sl_build_dup_most_frequent (SlBuild *self, SlSubject subject)
{
  GArray *rows = g_array_copy (self->tables[subject].rows);

  g_array_sort (rows, more_frequent_first);
  return rows;
}

const GArray *
sl_build_get_slowest_instantiations (SlBuild *self)
{
  return self->slowest.kept;
}

int
sl_occurrence_compare (gconstpointer a, gconstpointer b)
{
  const SlOccurrence *one = a;
  const SlOccurrence *other = b;
  int order = SL_COMPARE (other->range.end - other->range.start, one->range.end - one->range.start);

  if (order == 0)
    order = SL_COMPARE (one->file, other->file);
  return order != 0 ? order : SL_COMPARE (one->item, other->item);
}

GArray *
sl_build_find_occurrences (SlBuild *self,
                           SlSubject subject,
                           const SlBuildRow *row,
                           guint file,
                           SlTrace *trace)
{
  g_autoptr (GArray) items = sl_subject_find_items (subject, row->name, trace);
  GArray *found = g_array_sized_new (FALSE, FALSE, sizeof (SlOccurrence), items->len);

  for (guint i = 0; i < items->len; i++)
    {
      SlItem item = g_array_index (items, SlItem, i);
      const SlSpan *span = &sl_trace_get_spans (trace)[item];
      g_autofree char *detail = sl_cxx_demangle (sl_trace_get_detail (trace, span));
      SlOccurrence occurrence = {
        *detail != '\0' ? sl_build_intern (self, detail)->bytes : row->name,
        file,
        item,
        { span->start, span->end },
        span->self,
      };

      g_array_append_val (found, occurrence);
    }
  return found;
}
