#include "report/sl-arrange.h"

#include "base/sl-sort.h"
#include "base/sl-strings.h"
#include "report/sl-row-filter.h"

typedef struct
{
  SlTimeSum amount;
  double number;
  char *text;
  SlDatum datum;
  guint row;
} Key;

static Key
make_key (SlReportTable *table, const SlValueList *values, guint column)
{
  SlValueType type = sl_report_table_get_kind (table)->columns[column].type;
  const SlValue *value = &values->values[column];

  if (sl_value_type_is_datum (type))
    return (Key){ .datum = value->datum };
  if (!sl_value_type_is_figure (type))
    return (Key){ .text = sl_value_format (value, type, sl_report_table_get_times (table)) };
  if (type == SL_VALUE_SHARE)
    return (Key){ .number =
                      value->whole != 0 ? (double) value->amount / (double) value->whole : 0 };
  return (Key){ type == SL_VALUE_CHANGE || type == SL_VALUE_COUNT_CHANGE ? ABS (value->amount)
                                                                         : value->amount,
                .number = value->number };
}

static void
clear_key (gpointer key)
{
  g_free (((Key *) key)->text);
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer data)
{
  const Key *one = a;
  const Key *other = b;
  int order = one->text != NULL ? sl_natural_compare (one->text, other->text)
                                : SL_COMPARE (one->amount, other->amount);

  order = order != 0 ? order : SL_COMPARE (one->number, other->number);
  order = order != 0 ? order : sl_datum_compare (one->datum, other->datum);
  return ((const SlRowOrder *) data)->descending ? -order : order;
}

SlReportTable *
sl_report_table_arrange (SlReportTable *table, const SlRowOrder *order, SlJob *job, GError **error)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (SlRowFilter) filter = sl_row_filter_new (table, order->filter, error);
  g_auto (SlValueList) values = { 0 };

  if (filter == NULL)
    return NULL;
  g_array_set_clear_func (keys, clear_key);
  for (guint row = 0; row < sl_report_table_get_length (table); row++)
    {
      Key key = { 0 };

      if (!sl_job_check (job, error))
        return NULL;
      sl_report_table_fill (table, row, &values);
      if (!sl_row_filter_passes (filter, &values))
        continue;
      if (order->column != G_MAXUINT)
        key = make_key (table, &values, order->column);
      key.row = row;
      g_array_append_val (keys, key);
    }
  g_array_sort_with_data (keys, compare_keys, (gpointer) order);
  for (guint i = 0; i < keys->len; i++)
    g_array_append_val (indexes, g_array_index (keys, Key, i).row);
  return sl_report_table_new_subset (table, indexes);
}
