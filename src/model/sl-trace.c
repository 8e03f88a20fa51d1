#include <stdlib.h>

#include "base/sl-sort.h"
#include "model/sl-model-private.h"

G_DEFINE_FINAL_TYPE (SlTrace, sl_trace, G_TYPE_OBJECT)

static void
sl_trace_finalize (GObject *object)
{
  SlTrace *self = SL_TRACE (object);

  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->counters);
  g_ptr_array_unref (self->processes);
  g_ptr_array_unref (self->parts);
  g_free (self->spans);
  for (SlTask *task = self->tasks.data; self->tasks.len > 0; task++, self->tasks.len--)
    {
      g_free (task->pid);
      g_free (task->name);
      g_free (task->process_name);
    }
  sl_vector_clear (&self->tasks);
  g_ptr_array_unref (self->cpus);
  g_free (self->state_links);
  sl_vector_clear (&self->wide_instants);
  sl_vector_clear (&self->flows);
  sl_vector_clear (&self->totals);
  sl_vector_clear (&self->correlations);
  sl_vector_clear (&self->launches);
  g_hash_table_unref (self->families);
  g_hash_table_unref (self->written_names);
  sl_problems_free (self->problems);
  sl_tables_clear (&self->tables);
  G_OBJECT_CLASS (sl_trace_parent_class)->finalize (object);
}

static void
sl_trace_class_init (SlTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_trace_finalize;
}

static void
sl_trace_init (SlTrace *self)
{
  sl_tables_init (&self->tables);
  self->range = SL_RANGE_EMPTY;
  self->problems = sl_problems_new ();
  self->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_part_free);
  self->processes = g_ptr_array_new_with_free_func (g_object_unref);
  self->threads = g_ptr_array_new ();
  self->counters = g_ptr_array_new ();
  self->cpus = g_ptr_array_new ();
  self->families = g_hash_table_new (NULL, NULL);
  self->written_names = g_hash_table_new (NULL, NULL);
}

SlAxis
sl_trace_get_axis (SlTrace *self)
{
  return self->axis;
}

SlRange
sl_trace_get_range (SlTrace *self)
{
  return self->range;
}

SlRange
sl_trace_get_main_range (SlTrace *self)
{
  return self->main_range;
}

gboolean
sl_trace_is_in_capture_order (SlTrace *self)
{
  return self->is_in_capture_order;
}

const SlCounts *
sl_trace_get_counts (SlTrace *self)
{
  return &self->counts;
}

const SlProblems *
sl_trace_get_problems (SlTrace *self)
{
  return self->problems;
}

const GPtrArray *
sl_trace_get_parts (SlTrace *self)
{
  return self->parts;
}

char *
sl_trace_dup_name (SlTrace *self)
{
  const SlPart *first = self->parts->pdata[0];
  g_autofree char *name = sl_document_dup_file_name (first->document);

  return g_path_get_basename (name);
}

gboolean
sl_trace_has_producer (SlTrace *self, const SlProducer *producer)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (((const SlPart *) self->parts->pdata[i])->producer == producer)
      return TRUE;
  return FALSE;
}

const SlProducer *
sl_trace_get_producer (SlTrace *self, const SlSpan *span)
{
  return sl_parts_find (self->parts, span->source)->producer;
}

const GPtrArray *
sl_trace_get_processes (SlTrace *self)
{
  return self->processes;
}

const GPtrArray *
sl_trace_get_threads (SlTrace *self)
{
  return self->threads;
}

const GPtrArray *
sl_trace_get_counters (SlTrace *self)
{
  return self->counters;
}

GListModel *
sl_trace_list_lanes (SlTrace *self)
{
  return sl_lane_list_new (self, self->processes);
}

__int128_t
sl_trace_find_largest_id (SlTrace *self)
{
  __int128_t largest = 0;

  for (guint32 i = 0; i < sl_interner_get_count (self->tables.lanes); i++)
    {
      const SlLaneKey *key = sl_table_get (self->tables.lanes, SlLaneKey, i);
      __int128_t pid = sl_id_get_number (self->tables.strings, key->pid);
      __int128_t tid = key->is_async ? 0 : sl_id_get_number (self->tables.strings, key->tid);

      largest = MAX (largest, MAX (pid, tid));
    }
  return largest;
}

const SlSpan *
sl_trace_get_spans (SlTrace *self)
{
  return self->spans;
}

SlItem
sl_trace_get_n_items (SlTrace *self)
{
  return self->n_items;
}

SlItem
sl_trace_get_first_state (SlTrace *self)
{
  return (SlItem) (self->counts.intervals + self->counts.instants);
}

SlThread *
sl_trace_get_thread_of (SlTrace *self, SlItem item)
{
  SlThread **threads = (SlThread **) self->threads->pdata;
  guint low = 0;
  guint high = self->threads->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (threads[middle]->rows.first <= item)
        low = middle;
      else
        high = middle;
    }
  return threads[low];
}

static int
compare_closers (const void *a, const void *b)
{
  return SL_COMPARE (((const SlCloser *) a)->source, ((const SlCloser *) b)->source);
}

gboolean
sl_trace_get_end_source (SlTrace *self, SlItem item, guint64 *source)
{
  SlCloser wanted = { .source = (gint64) self->spans[item].source };
  const SlVector *closers;
  const SlCloser *found = NULL;

  if (!(self->spans[item].flags & SL_SPAN_PAIRED))
    return FALSE;
  closers = &sl_trace_get_thread_of (self, item)->closers;
  if (closers->len > 0)
    found = bsearch (&wanted, closers->data, closers->len, sizeof wanted, compare_closers);
  if (found != NULL)
    *source = found->end_source;
  return found != NULL;
}

const SlItem *
sl_trace_get_wide_instants (SlTrace *self, gsize *count)
{
  *count = self->wide_instants.len;
  return self->wide_instants.data;
}

const SlFlow *
sl_trace_get_flows (SlTrace *self, gsize *count)
{
  *count = self->flows.len;
  return self->flows.data;
}

static int
compare_correlations (const void *a, const void *b)
{
  return SL_COMPARE ((guint64) ((const SlCorrelation *) a)->source,
                     (guint64) ((const SlCorrelation *) b)->source);
}

const SlCorrelation *
sl_trace_find_correlation (SlTrace *self, SlItem item, gsize *hint)
{
  const SlCorrelation *all = self->correlations.data;
  SlCorrelation wanted = { .source = self->spans[item].source };

  *hint = sl_count_before (&wanted, all, self->correlations.len, sizeof wanted,
                           compare_correlations, *hint);
  return *hint < self->correlations.len && all[*hint].source == wanted.source ? &all[*hint] : NULL;
}

const SlLaunch *
sl_trace_get_launches (SlTrace *self, gsize *count)
{
  *count = self->launches.len;
  return self->launches.data;
}

static int
compare_launches (const void *a, const void *b)
{
  return SL_COMPARE (((const SlLaunch *) a)->work, ((const SlLaunch *) b)->work);
}

const SlLaunch *
sl_trace_find_launch (SlTrace *self, SlItem work, gsize *hint)
{
  const SlLaunch *all = self->launches.data;
  SlLaunch wanted = { .work = work };

  *hint =
      sl_count_before (&wanted, all, self->launches.len, sizeof wanted, compare_launches, *hint);
  return *hint < self->launches.len && all[*hint].work == work ? &all[*hint] : NULL;
}

static guint32
look_up_name (GHashTable *names, guint32 name)
{
  gpointer other =
      g_hash_table_size (names) > 0 ? g_hash_table_lookup (names, GUINT_TO_POINTER (name)) : NULL;

  return other != NULL ? GPOINTER_TO_UINT (other) : name;
}

guint32
sl_trace_get_family (SlTrace *self, guint32 name)
{
  return look_up_name (self->families, name);
}

gboolean
sl_trace_has_families (SlTrace *self)
{
  return g_hash_table_size (self->families) > 0;
}

const char *
sl_trace_get_written_name (SlTrace *self, const SlSpan *span)
{
  return sl_trace_get_string (self, look_up_name (self->written_names, span->name));
}

gboolean
sl_trace_is_partial (SlTrace *self)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (((const SlPart *) self->parts->pdata[i])->document->is_partial)
      return TRUE;
  return FALSE;
}

SlProcess *
sl_trace_find_results (SlTrace *self)
{
  for (guint i = 0; i < self->processes->len; i++)
    if (sl_process_holds_results (self->processes->pdata[i]))
      return self->processes->pdata[i];
  return NULL;
}

SlItem
sl_trace_find_parent (SlTrace *self, SlItem item)
{
  const SlSpan *span = &self->spans[item];
  const SlRows *rows;
  SlItem parent = SL_NO_ITEM;

  if (!(span->flags & SL_SPAN_INSTANT))
    return span->parent;
  rows = &sl_trace_get_thread_of (self, item)->rows;
  for (guint row = 0; row < rows->n_rows && span->start < G_MAXINT64; row++)
    {
      SlItem last = rows->row_starts[row + 1];
      SlItem found = sl_spans_find (self->spans, rows->row_starts[row], last, span->start + 1);

      if (found == last || self->spans[found].start > span->start)
        break;
      parent = found;
    }
  return parent;
}

guint32 *
sl_trace_dup_depths (SlTrace *self)
{
  SlItem count = sl_trace_get_n_items (self);
  guint32 *depths = g_new0 (guint32, (gsize) count + 1);

  for (SlItem item = 0; item < count; item++)
    {
      SlItem parent = sl_trace_find_parent (self, item);

      depths[item] = parent != SL_NO_ITEM ? depths[parent] + 1 : 0;
    }
  return depths;
}

const SlTotal *
sl_trace_get_totals (SlTrace *self, gsize *count)
{
  *count = self->totals.len;
  return self->totals.data;
}

const char *
sl_trace_get_string (SlTrace *self, guint32 number)
{
  return sl_interner_get_string (self->tables.strings, number);
}

guint32
sl_trace_get_n_strings (SlTrace *self)
{
  return sl_interner_get_count (self->tables.strings);
}

gboolean
sl_trace_find_string (SlTrace *self, const char *text, guint32 *number)
{
  const SlInterned *found = sl_interner_find (self->tables.strings, text, strlen (text));

  if (found != NULL)
    *number = found->id;
  return found != NULL;
}

const SlTraits *
sl_trace_get_traits (SlTrace *self, guint32 number)
{
  return sl_table_get (self->tables.traits, SlTraits, number);
}

guint32
sl_trace_get_n_traits (SlTrace *self)
{
  return sl_interner_get_count (self->tables.traits);
}

const char *
sl_trace_get_category (SlTrace *self, const SlSpan *span)
{
  return sl_trace_get_string (self, sl_trace_get_traits (self, span->traits)->category);
}

const char *
sl_trace_get_detail (SlTrace *self, const SlSpan *span)
{
  return sl_trace_get_string (self, sl_trace_get_detail_number (self, span));
}

guint32
sl_trace_get_detail_number (SlTrace *self, const SlSpan *span)
{
  guint32 detail = sl_trace_get_traits (self, span->traits)->detail;

  return detail != 0 && sl_trace_get_producer (self, span)->has_details ? detail : 0;
}

SlPresentation
sl_trace_get_presentation (SlTrace *self)
{
  return self->presentation;
}

static int
more_frequent_first (gconstpointer a, gconstpointer b, gpointer trace)
{
  const SlUndrawn *one = a;
  const SlUndrawn *other = b;

  return one->count != other->count ? SL_COMPARE (other->count, one->count)
                                    : strcmp (sl_trace_get_string (trace, one->name),
                                              sl_trace_get_string (trace, other->name));
}

GArray *
sl_trace_dup_undrawn (SlTrace *self)
{
  g_autoptr (SlInterner) names = sl_interner_new_unshared ();
  GArray *all = g_array_new (FALSE, FALSE, sizeof (SlUndrawn));

  for (guint i = 0; i < self->parts->len; i++)
    {
      const SlVector *kinds = &((const SlPart *) self->parts->pdata[i])->undrawn;

      for (gsize k = 0; k < kinds->len; k++)
        {
          const SlUndrawn *kind = &sl_vector_at (kinds, SlUndrawn, k);
          guint32 place = sl_interner_add (names, &kind->name, sizeof kind->name)->id;

          if (place == all->len)
            g_array_append_vals (all, kind, 1);
          else
            g_array_index (all, SlUndrawn, place).count += kind->count;
        }
    }
  g_array_sort_with_data (all, more_frequent_first, self);
  return all;
}
