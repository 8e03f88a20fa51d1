#include "report/sl-report-table.h"

#include <glib/gi18n.h>

#include "report/sl-report-row.h"

struct _SlReportTable
{
  GObject parent_instance;

  SlTableKind kind;
  SlTimeContext times;
  GArray *rows;
  gpointer context;
  GDestroyNotify free_context;
  guint64 n_omitted;

  /* Of a subset. */
  SlReportTable *whole;
  GArray *indexes;
};

static GType
get_item_type (GListModel *model)
{
  return SL_TYPE_REPORT_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return sl_report_table_get_length (SL_REPORT_TABLE (model));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? sl_report_row_new (SL_REPORT_TABLE (model), position)
                                        : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (SlReportTable,
                               sl_report_table,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
sl_report_table_finalize (GObject *object)
{
  SlReportTable *self = SL_REPORT_TABLE (object);

  g_array_unref (self->rows);
  if (self->free_context != NULL)
    self->free_context (self->context);
  g_clear_object (&self->whole);
  g_clear_pointer (&self->indexes, g_array_unref);
  g_clear_object (&self->times.trace);
  G_OBJECT_CLASS (sl_report_table_parent_class)->finalize (object);
}

static void
sl_report_table_class_init (SlReportTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_report_table_finalize;
}

static void
sl_report_table_init (SlReportTable *self)
{
}

SlReportTable *
sl_report_table_new (const SlTableKind *kind,
                     SlTimeContext times,
                     const GArray *rows,
                     gpointer context,
                     GDestroyNotify free_context)
{
  SlReportTable *self = g_object_new (SL_TYPE_REPORT_TABLE, NULL);

  self->kind = *kind;
  self->times.axis = times.axis;
  g_set_object (&self->times.trace, times.trace);
  self->rows = g_array_ref ((GArray *) rows);
  self->context = context;
  self->free_context = free_context;
  return self;
}

SlReportTable *
sl_report_table_new_subset (SlReportTable *table, GArray *indexes)
{
  SlReportTable *self =
      sl_report_table_new (&table->kind, table->times, table->rows, table->context, NULL);

  self->whole = g_object_ref (table);
  self->indexes = indexes != NULL ? g_array_ref (indexes) : NULL;
  self->kind.hidden_in = 0;
  self->n_omitted = table->n_omitted;
  return self;
}

const SlTableKind *
sl_report_table_get_kind (SlReportTable *self)
{
  return &self->kind;
}

SlTimeContext
sl_report_table_get_times (SlReportTable *self)
{
  return self->times;
}

guint
sl_report_table_get_length (SlReportTable *self)
{
  while (self->indexes == NULL && self->whole != NULL)
    self = self->whole;
  return self->indexes != NULL ? self->indexes->len : self->rows->len;
}

guint64
sl_report_table_get_n_omitted (SlReportTable *self)
{
  return self->n_omitted;
}

void
sl_report_table_set_n_omitted (SlReportTable *self, guint64 count)
{
  self->n_omitted = count;
}

guint
sl_report_table_find_column (SlReportTable *self, const char *id)
{
  for (guint i = 0; id != NULL && i < self->kind.n_columns; i++)
    if (g_strcmp0 (self->kind.columns[i].id, id) == 0)
      return i;
  return G_MAXUINT;
}

gconstpointer
sl_report_table_get_data (SlReportTable *self, guint row)
{
  for (; self->whole != NULL; self = self->whole)
    row = self->indexes != NULL ? g_array_index (self->indexes, guint, row) : row;
  return self->rows->data + (gsize) row * g_array_get_element_size (self->rows);
}

void
sl_report_table_fill (SlReportTable *self, guint row, SlValueList *values)
{
  sl_value_list_clear (values);
  self->kind.fill (self->context, sl_report_table_get_data (self, row), values);
  g_assert (values->length == self->kind.n_columns);
}

SlTarget
sl_report_table_locate (SlReportTable *self, guint row)
{
  SlTarget target = SL_NO_TARGET;

  if (self->kind.locate != NULL)
    self->kind.locate (self->context, sl_report_table_get_data (self, row), &target);
  return target;
}

SlReportTable *
sl_report_table_nest (SlReportTable *self, guint row)
{
  return self->kind.nest != NULL
             ? self->kind.nest (self->context, sl_report_table_get_data (self, row))
             : NULL;
}

SlReportTable *
sl_report_table_open (SlReportTable *self, guint row, SlJob *job)
{
  return self->kind.open != NULL
             ? self->kind.open (self->context, sl_report_table_get_data (self, row), job)
             : NULL;
}

gboolean
sl_report_column_is_shown (const SlReportColumn *self, SlMedium medium)
{
  return (self->hidden_in & medium) == 0 && (self->type != SL_VALUE_JSON || medium == SL_IN_JSON) &&
         (medium & SL_FOR_PEOPLE ? self->title : self->id) != NULL;
}

gboolean
sl_report_table_is_shown (SlReportTable *self, SlMedium medium)
{
  return (self->kind.hidden_in & medium) == 0 &&
         (medium & SL_FOR_PEOPLE ? self->kind.title : self->kind.id) != NULL;
}

const char *
sl_report_column_get_title (const SlReportColumn *self)
{
  return self->is_verbatim ? self->title : _ (self->title);
}

char *
sl_report_column_dup_title (const SlReportColumn *self)
{
  if (self->role == SL_COMPARISON_BEFORE)
    /* Translators: a column of a comparison; %s is the title of a figure, such as Total. */
    return g_strdup_printf (_ ("%s before"), _ (self->title));
  if (self->role == SL_COMPARISON_AFTER)
    /* Translators: a column of a comparison; %s is the title of a figure, such as Total. */
    return g_strdup_printf (_ ("%s after"), _ (self->title));
  return g_strdup (sl_report_column_get_title (self));
}

guint
sl_report_table_count_shown (SlReportTable *self, guint limit)
{
  return MIN (sl_report_table_get_length (self), self->kind.is_never_cut ? G_MAXUINT : limit);
}

GPtrArray *
sl_report_table_dup_nested_lines (SlReportTable *self, guint row)
{
  g_autoptr (SlReportTable) nested = sl_report_table_nest (self, row);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_auto (SlValueList) values = { 0 };

  for (guint i = 0;
       nested != NULL && sl_report_table_is_shown (nested, SL_FOR_PEOPLE) && i < nested->rows->len;
       i++)
    {
      GString *line = g_string_new (NULL);

      sl_report_table_fill (nested, i, &values);
      for (guint k = 0; k < values.length; k++)
        if (sl_report_column_is_shown (&nested->kind.columns[k], SL_FOR_PEOPLE))
          {
            g_autofree char *text =
                sl_value_format (&values.values[k], nested->kind.columns[k].type, self->times);

            g_string_append (g_string_append (line, line->len > 0 ? " " : ""), text);
          }
      g_ptr_array_add (lines, g_string_free (line, FALSE));
    }
  return lines;
}
