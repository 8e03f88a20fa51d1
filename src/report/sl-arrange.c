#include "report/sl-arrange.h"

#include "base/sl-sort.h"
#include "base/sl-strings.h"

typedef struct
{
  SlTimeSum amount;
  double number;
  char *text;
  guint row;
} Key;

static gboolean
passes (SlReportTable *table, const SlValueList *values, const GRegex *filter)
{
  const SlReportColumn *columns = sl_report_table_get_kind (table)->columns;

  for (guint i = 0; filter != NULL && i < values->length; i++)
    if (!sl_value_type_is_figure (columns[i].type) &&
        sl_report_column_is_shown (&columns[i], SL_IN_WINDOW))
      {
        g_autofree char *text = sl_value_format (&values->values[i], columns[i].type,
                                                 sl_report_table_get_times (table));

        if (g_regex_match (filter, text, 0, NULL))
          return TRUE;
      }
  return filter == NULL;
}

static Key
make_key (SlReportTable *table, const SlValueList *values, guint column)
{
  SlValueType type = sl_report_table_get_kind (table)->columns[column].type;
  const SlValue *value = &values->values[column];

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
  return ((const SlRowOrder *) data)->descending ? -order : order;
}

static GRegex *
make_filter (const char *text)
{
  g_autofree char *pattern =
      text != NULL && *text != '\0' ? g_regex_escape_string (text, -1) : NULL;

  return pattern != NULL ? g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
}

SlReportTable *
sl_report_table_arrange (SlReportTable *table, const SlRowOrder *order, SlJob *job)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  g_autoptr (GArray) indexes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GRegex) filter = make_filter (order->filter);
  g_auto (SlValueList) values = { 0 };

  g_array_set_clear_func (keys, clear_key);
  for (guint row = 0; row < sl_report_table_get_length (table); row++)
    {
      Key key = { 0 };

      if (sl_job_is_cancelled (job))
        return NULL;
      sl_report_table_fill (table, row, &values);
      if (!passes (table, &values, filter))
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
