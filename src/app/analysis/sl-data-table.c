#include "app/analysis/sl-data-table.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "app/sl-task.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

struct _SlDataTable
{
  AdwBin parent_instance;

  const SlDataTableType *type;
  SlTable *table;
  GArray *rows;
  guint *order; /* NULL until the user sorts */
  SlJob *sorting;
  gpointer context;
  GDestroyNotify free_context;
};

typedef struct
{
  SlDataTable *table; /* kept alive for its rows and context, which do not change */
  guint column;
  gboolean descending;
  SlValue *values;
  guint *order;
} Sorting;

G_DEFINE_FINAL_TYPE (SlDataTable, sl_data_table, ADW_TYPE_BIN)

static void
sl_data_table_dispose (GObject *object)
{
  sl_task_abandon (&SL_DATA_TABLE (object)->sorting);
  G_OBJECT_CLASS (sl_data_table_parent_class)->dispose (object);
}

static void
sl_data_table_finalize (GObject *object)
{
  SlDataTable *self = SL_DATA_TABLE (object);

  g_array_unref (self->rows);
  g_free (self->order);
  if (self->free_context != NULL)
    self->free_context (self->context);
  G_OBJECT_CLASS (sl_data_table_parent_class)->finalize (object);
}

static void
sl_data_table_class_init (SlDataTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_data_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = sl_data_table_finalize;
}

static void
sl_data_table_init (SlDataTable *self)
{
}

static gconstpointer
get_unsorted_row (SlDataTable *self, gsize index)
{
  return self->rows->data + index * g_array_get_element_size (self->rows);
}

static gconstpointer
get_row (SlDataTable *self, guint position)
{
  return get_unsorted_row (self, self->order != NULL ? self->order[position] : position);
}

static char *
dup_cell (gpointer owner, guint position, guint column)
{
  SlDataTable *self = owner;

  return self->type->get_value (self->context, get_row (self, position), column).text;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *sorting = data;
  const SlValue *one = &sorting->values[*(const guint *) a];
  const SlValue *other = &sorting->values[*(const guint *) b];
  int order = sorting->table->type->columns[sorting->column].kind == SL_COLUMN_FIGURE
                  ? SL_COMPARE (one->key, other->key)
                  : sl_natural_compare (one->text, other->text);

  return sorting->descending ? -order : order;
}

static void
sort_rows (gpointer data, SlJob *job, GError **error)
{
  Sorting *sorting = data;
  SlDataTable *self = sorting->table;
  guint count = self->rows->len;

  sorting->values = g_new (SlValue, count);
  sorting->order = g_new (guint, count);
  for (guint i = 0; i < count; i++)
    {
      sorting->order[i] = i;
      sorting->values[i] =
          self->type->get_value (self->context, get_unsorted_row (self, i), sorting->column);
    }
  g_qsort_with_data (sorting->order, (int) count, sizeof (guint), compare_rows, sorting);
  for (guint i = 0; i < count; i++)
    g_free (sorting->values[i].text);
}

static void
show_order (gpointer owner, gpointer data, const GError *error)
{
  SlDataTable *self = owner;

  g_free (self->order);
  self->order = g_steal_pointer (&((Sorting *) data)->order);
  sl_table_reset (self->table, self->rows->len);
}

static void
sorting_free (gpointer data)
{
  Sorting *sorting = data;

  g_object_unref (sorting->table);
  g_free (sorting->values);
  g_free (sorting->order);
  g_free (sorting);
}

static void
on_sorted (SlDataTable *self)
{
  static const SlTaskType type = { sort_rows, show_order, sorting_free };
  Sorting *sorting = g_new0 (Sorting, 1);

  sorting->table = g_object_ref (self);
  sorting->column = sl_table_get_sort (self->table, &sorting->descending);
  sl_task_start (&self->sorting, self, &type, sorting);
}

static void
on_selected (SlDataTable *self, guint position)
{
  if (self->type->select != NULL)
    self->type->select (self->context, get_row (self, position));
}

static void
on_activated (SlDataTable *self, guint position)
{
  if (self->type->activate != NULL)
    self->type->activate (self->context, get_row (self, position));
}

/* Rows cost widgets, and most tables are never looked at. */
static void
fill_when_shown (SlDataTable *self)
{
  if (sl_table_get_n_rows (self->table) == 0)
    sl_table_reset (self->table, self->rows->len);
}

GtkWidget *
sl_data_table_new (const SlDataTableType *type,
                   const GArray *rows,
                   gpointer context,
                   GDestroyNotify free_context)
{
  SlDataTable *self = g_object_new (SL_TYPE_DATA_TABLE, NULL);

  self->type = type;
  self->rows = g_array_ref ((GArray *) rows);
  self->context = context;
  self->free_context = free_context;
  if (rows->len == 0)
    {
      adw_bin_set_child (ADW_BIN (self), sl_placeholder_new (_ ("There are none here")));
      return GTK_WIDGET (self);
    }
  self->table = sl_table_new (_ (type->name), type->columns, type->n_columns, dup_cell, self);
  sl_table_set_sort (self->table, type->sort_column,
                     type->columns[type->sort_column].kind == SL_COLUMN_FIGURE);
  g_signal_connect_swapped (self->table, "sorted", G_CALLBACK (on_sorted), self);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (on_activated), self);
  g_signal_connect (self, "map", G_CALLBACK (fill_when_shown), NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  return GTK_WIDGET (self);
}

SlValue
sl_value_text (const char *text)
{
  return (SlValue){ 0, g_strdup (text) };
}

SlValue
sl_value_count (guint64 count)
{
  return (SlValue){ (double) count, sl_format_count (count) };
}

SlValue
sl_value_time (SlAxis axis, SlTimeSum time)
{
  return (SlValue){ (double) time, sl_time_format_cell (axis, time) };
}

SlValue
sl_value_share (SlTimeSum part, SlTimeSum whole)
{
  return (SlValue){ whole != 0 ? (double) part / (double) whole : 0,
                    sl_format_share (part, whole) };
}
