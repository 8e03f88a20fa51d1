#include "analysis/sl-grouping.h"

#define CACHE_BITS 14

static void
refine (SlGrouping *self, const SlColumn *column, SlItem n_items)
{
  g_autoptr (SlInterner) pairs = sl_interner_new_unshared ();
  SlInternCache cache;

  sl_intern_cache_init (&cache, pairs, CACHE_BITS);
  for (SlItem item = 0; item < n_items; item++)
    {
      guint32 pair[] = { self->codes[item], column->codes[item] };

      self->codes[item] = sl_intern (&cache, pair, sizeof pair);
    }
  sl_intern_cache_clear (&cache);
  self->n_groups = sl_interner_get_count (pairs);
}

SlGrouping *
sl_grouping_new (SlTrace *trace, const char *const *keys, SlJob *job, GError **error)
{
  g_autoptr (SlGrouping) self = g_atomic_rc_box_new0 (SlGrouping);
  SlItem n_items = sl_trace_get_n_items (trace);

  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) sl_column_unref);
  for (; *keys != NULL; keys++)
    {
      SlColumn *column = sl_trace_dup_column (trace, *keys, job, error);

      if (column == NULL)
        return NULL;
      g_ptr_array_add (self->columns, column);
      if (!sl_column_check_presence (column, error))
        return NULL;
      if (self->columns->len > 1)
        refine (self, column, n_items);
      else
        {
          self->codes = g_memdup2 (column->codes, n_items * sizeof *column->codes);
          self->n_groups = column->n_values;
        }
    }
  return g_steal_pointer (&self);
}

SlGrouping *
sl_grouping_ref (SlGrouping *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
grouping_clear (gpointer data)
{
  g_ptr_array_unref (((SlGrouping *) data)->columns);
  g_free (((SlGrouping *) data)->codes);
}

void
sl_grouping_unref (SlGrouping *self)
{
  g_atomic_rc_box_release_full (self, grouping_clear);
}

int
sl_grouping_compare (const SlGrouping *self, SlItem one, SlItem other)
{
  int order = 0;

  for (guint i = 0; order == 0 && i < self->columns->len; i++)
    order = sl_datum_compare (sl_column_get (self->columns->pdata[i], one),
                              sl_column_get (self->columns->pdata[i], other));
  return order;
}
