#include "sql/sl-sql-index.h"

#include <stdlib.h>

#include "base/sl-sort.h"

#define BYTES_PER_ROW (sizeof (guint32) + sizeof (gint64))
#define BYTES_PER_ROW_SORTED (2 * sizeof (guint64))

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Until now a text's key is its place in @met, which may have equal texts at several addresses. */
static void
rank_texts (SlSqlIndex *self, const GPtrArray *met)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_copy ((GPtrArray *) met, NULL, NULL);
  g_autofree gint64 *ranks = g_new0 (gint64, met->len);

  g_ptr_array_sort (sorted, compare_texts);
  for (guint i = 0; i < sorted->len; i++)
    if (i == 0 || !g_str_equal (sorted->pdata[i], sorted->pdata[i - 1]))
      g_ptr_array_add (self->texts, sorted->pdata[i]);
  for (guint i = 0; i < met->len; i++)
    sl_sql_index_find_text (self, met->pdata[i], &ranks[i]);
  for (guint32 row = 0; row < self->n_rows; row++)
    if (self->keys[row] != G_MININT64)
      self->keys[row] = ranks[self->keys[row]];
}

static void
read_keys (SlSqlIndex *self, SlSqlCatalog *catalog, const SlSqlTable *table, guint column)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) met = g_ptr_array_new ();

  for (guint32 row = 0; row < self->n_rows; row++)
    {
      SlDatum datum = table->get (catalog, row, column);
      guint place = datum.kind == SL_DATUM_TEXT
                        ? GPOINTER_TO_UINT (g_hash_table_lookup (places, datum.text))
                        : 0;

      if (datum.kind == SL_DATUM_TEXT && place == 0)
        {
          g_ptr_array_add (met, (char *) datum.text);
          place = met->len;
          g_hash_table_insert (places, (char *) datum.text, GUINT_TO_POINTER (place));
        }
      if (datum.kind == SL_DATUM_NONE)
        self->keys[row] = G_MININT64;
      else
        self->keys[row] = place != 0 ? place - 1 : datum.integer;
    }
  if (met->len > 0)
    rank_texts (self, met);
}

SlSqlIndex *
sl_sql_index_new (SlSqlCatalog *catalog, const SlSqlTable *table, guint column)
{
  guint32 count = table->count (catalog);
  g_autofree guint64 *order = NULL;
  SlSqlIndex *self;

  if (!sl_sql_catalog_spend (catalog, count * (BYTES_PER_ROW + BYTES_PER_ROW_SORTED)))
    return NULL;
  self = g_new (SlSqlIndex, 1);
  *self = (SlSqlIndex){ count, sl_alloc_array (count, sizeof (guint32)),
                        sl_alloc_array (count, sizeof (gint64)), g_ptr_array_new () };
  read_keys (self, catalog, table, column);
  order = sl_sort_order (self->keys, count, sizeof (gint64), NULL, NULL);
  for (guint32 i = 0; i < count; i++)
    {
      self->rows[i] = (guint32) order[i];
      order[i] = (guint64) self->keys[self->rows[i]];
    }
  g_free (self->keys);
  self->keys = (gint64 *) g_steal_pointer (&order);
  catalog->memory -= count * BYTES_PER_ROW_SORTED;
  return self;
}

void
sl_sql_index_free (SlSqlIndex *self)
{
  g_free (self->rows);
  g_free (self->keys);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

gboolean
sl_sql_index_find_text (const SlSqlIndex *self, const char *text, gint64 *key)
{
  gpointer *found = self->texts->len > 0 ? bsearch (&text, self->texts->pdata, self->texts->len,
                                                    sizeof (gpointer), compare_texts)
                                         : NULL;

  *key = found != NULL ? found - self->texts->pdata : 0;
  return found != NULL;
}

guint32
sl_sql_index_count_below (const SlSqlIndex *self, gint64 key)
{
  guint32 low = 0;

  for (guint32 high = self->n_rows; low < high;)
    {
      guint32 middle = low + (high - low) / 2;

      if (self->keys[middle] < key)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
