#include "report/sl-report-row.h"

struct _SlReportRow
{
  GObject parent_instance;

  SlReportTable *table;
  guint position;
  SlValueList values; /* empty until they are asked for */
};

G_DEFINE_FINAL_TYPE (SlReportRow, sl_report_row, G_TYPE_OBJECT)

static void
sl_report_row_finalize (GObject *object)
{
  SlReportRow *self = SL_REPORT_ROW (object);

  sl_value_list_clear (&self->values);
  g_object_unref (self->table);
  G_OBJECT_CLASS (sl_report_row_parent_class)->finalize (object);
}

static void
sl_report_row_class_init (SlReportRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_report_row_finalize;
}

static void
sl_report_row_init (SlReportRow *self)
{
}

SlReportRow *
sl_report_row_new (SlReportTable *table, guint position)
{
  SlReportRow *self = g_object_new (SL_TYPE_REPORT_ROW, NULL);

  self->table = g_object_ref (table);
  self->position = position;
  return self;
}

SlReportTable *
sl_report_row_get_table (SlReportRow *self)
{
  return self->table;
}

guint
sl_report_row_get_position (SlReportRow *self)
{
  return self->position;
}

static const SlValue *
get_value (SlReportRow *self, guint column)
{
  if (self->values.length == 0)
    sl_report_table_fill (self->table, self->position, &self->values);
  return column < self->values.length ? &self->values.values[column] : NULL;
}

const SlValue *
sl_report_row_get_value (SlReportRow *self, const char *column_id)
{
  return get_value (self, sl_report_table_find_column (self->table, column_id));
}

char *
sl_report_row_dup_cell (SlReportRow *self, guint column)
{
  const SlValue *value = get_value (self, column);

  g_return_val_if_fail (value != NULL, NULL);
  return sl_value_format (value, sl_report_table_get_kind (self->table)->columns[column].type,
                          sl_report_table_get_times (self->table));
}

char *
sl_report_row_dup_tip (SlReportRow *self, guint column)
{
  return g_strdup (get_value (self, column)->whole_text);
}
