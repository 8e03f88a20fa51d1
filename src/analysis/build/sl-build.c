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

static gboolean
comes_first (const char *one, const char *other)
{
  return strlen (one) != strlen (other) ? strlen (one) < strlen (other) : strcmp (one, other) < 0;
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

  /* Of the spellings of a header, the shortest is shown. */
  if (row->name != part->name && comes_first (part->name, row->name))
    row->name = part->name;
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
  self->edge_keys = sl_interner_new ();
  self->trees = sl_interner_new ();
  pthread_mutex_init (&self->key_lock, NULL);
  self->keys = g_hash_table_new (NULL, NULL);
  pthread_mutex_init (&self->lock, NULL);
  self->files_by_job = g_hash_table_new (NULL, NULL);
  self->includes = g_array_new (FALSE, TRUE, sizeof (SlInclude));
  self->own_times = g_ptr_array_new_with_free_func (g_free);
  self->causes = g_hash_table_new_full (NULL, NULL, NULL, sl_root_sample_free);
  self->labels = g_hash_table_new (NULL, NULL);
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
  g_hash_table_unref (self->labels);
  g_hash_table_unref (self->causes);
  g_ptr_array_unref (self->own_times);
  g_array_unref (self->includes);
  g_hash_table_unref (self->files_by_job);
  sl_interner_free (self->trees);
  sl_interner_free (self->edge_keys);
  g_array_unref (self->chains);
  sl_ranking_clear (&self->slowest);
  for (SlSubject subject = 0; subject < SL_N_SUBJECTS; subject++)
    row_table_clear (&self->tables[subject]);
  g_ptr_array_unref (self->file_names);
  g_array_unref (self->compiles);
  pthread_mutex_destroy (&self->lock);
  g_hash_table_unref (self->keys);
  pthread_mutex_destroy (&self->key_lock);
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
 * that each distinct name is demangled and folded once. Returns the new name of each row of
 * @source. */
static const SlInterned **
regroup (SlBuild *self, SlSubject subject, SlSubject source)
{
  const GArray *rows = self->tables[source].rows;
  const SlInterned **names = g_new (const SlInterned *, rows->len);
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
  return names;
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
sl_build_count_compile (SlBuild *self, const SlCompile *compile)
{
  g_array_append_vals (self->compiles, compile, 1);
  if (compile->file >= self->file_names->len)
    g_ptr_array_set_size (self->file_names, (int) compile->file + 1);
  self->file_names->pdata[compile->file] = (gpointer) compile->name;
  self->sums.size += compile->size;
  self->sums.events += compile->events;
  self->sums.template_count += compile->template_count;
  self->sums.busy += compile->busy;
  self->sums.compile += compile->compile;
  self->sums.frontend += compile->frontend;
  self->sums.backend += compile->backend;
  self->sums.templates += compile->templates;
  self->sums.headers += compile->headers;
}

void
sl_build_put_compile (SlBuild *self, SlAxis axis, SlCompile compile)
{
  self->axis = axis;
  compile.name = sl_build_intern (self, compile.name)->bytes;
  compile.file = self->compiles->len;
  sl_build_count_compile (self, &compile);
}

void
sl_build_put_row (SlBuild *self, SlSubject subject, const char *name, SlCost cost)
{
  const SlInterned *own = sl_build_intern (self, name);

  sl_row_table_add (&self->tables[subject], own->id, &(SlBuildRow){ own->bytes, .cost = cost });
}

static void
rank_rows (gsize subject, guint worker, gpointer data)
{
  SlRowTable *tables = data;

  g_clear_pointer (&tables[subject].places, g_array_unref);
  g_array_sort (tables[subject].rows, compare_rows);
}

void
sl_build_settle (SlBuild *self)
{
  sl_parallel_for (SL_N_SUBJECTS, rank_rows, self->tables);
  g_array_sort (self->compiles, compare_compiles);
  sl_ranking_settle (&self->slowest);
  sl_build_rank_includes (self);
}

const char *
sl_build_spell_header (SlBuild *self, guint32 header)
{
  const SlRowTable *table = &self->tables[SL_SUBJECT_HEADER];
  guint32 place = header < table->places->len ? g_array_index (table->places, guint32, header) : 0;

  /* One that a filter leaves out has no row, but may still include others. */
  return place != 0 ? g_array_index (table->rows, SlBuildRow, place - 1).name
                    : sl_interner_get_string (self->names, header);
}

static void
count_instantiations_as_templates (SlBuild *self)
{
  const SlRowTable *from = &self->tables[SL_SUBJECT_INSTANTIATION];

  for (guint32 name = 0; name < from->places->len; name++)
    {
      guint32 place = g_array_index (from->places, guint32, name);

      if (place != 0)
        sl_row_table_add (&self->tables[SL_SUBJECT_TEMPLATE], name,
                          &g_array_index (from->rows, SlBuildRow, place - 1));
    }
}

void
sl_build_finish (SlBuild *self)
{
  g_autofree const SlInterned **families = NULL;

  count_instantiations_as_templates (self);
  families = regroup (self, SL_SUBJECT_TEMPLATE_FAMILY, SL_SUBJECT_TEMPLATE);
  g_free (regroup (self, SL_SUBJECT_FUNCTION, SL_SUBJECT_FUNCTION));
  g_free (regroup (self, SL_SUBJECT_FUNCTION_FAMILY, SL_SUBJECT_FUNCTION));
  sl_build_group_causes (self, families);
  sl_build_rank_chains (self);
  sl_build_find_savings (self);
  sl_build_choose_includes (self);
  sl_build_settle (self);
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

guint
sl_build_find_file (SlBuild *self, SlTrace *trace, SlItem item)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  gpointer file;

  while (spans[item].parent != SL_NO_ITEM)
    item = spans[item].parent;
  if (g_hash_table_lookup_extended (self->files_by_job, GUINT_TO_POINTER (item), NULL, &file))
    return GPOINTER_TO_UINT (file);
  return sl_parts_find (sl_trace_get_parts (trace), spans[item].source)->placement.group;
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

GArray *
sl_build_dup_most_frequent (SlBuild *self, SlSubject subject)
{
  GArray *rows = g_array_copy (self->tables[subject].rows);
  g_autofree gint64 *keys = g_new (gint64, rows->len);
  g_autofree guint64 *order = NULL;

  for (guint i = 0; i < rows->len; i++)
    keys[i] = -(gint64) g_array_index (rows, SlBuildRow, i).cost.count;
  order = sl_sort_order (keys, rows->len, sizeof *keys, NULL, NULL);
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, SlBuildRow, i) =
        g_array_index (self->tables[subject].rows, SlBuildRow, (guint32) order[i]);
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
