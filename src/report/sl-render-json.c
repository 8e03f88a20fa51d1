#include "report/sl-render.h"

/* A report's members and a table's rows stand on lines of their own. */

static GString *
put_key (GString *out, const char *key)
{
  if (strchr ("{ ", out->str[out->len - 1]) == NULL)
    g_string_append (out, ", ");
  sl_json_write_string (out, key, -1);
  return g_string_append (out, ": ");
}

static void
put_lane (GString *out, SlThread *thread)
{
  SlProcess *process = sl_thread_get_process (thread);

  sl_id_text_write_json (put_key (out, "pid"), sl_process_get_id (process));
  if (sl_thread_get_id (thread) == NULL)
    g_string_append (put_key (out, "tid"), "null");
  else
    sl_id_text_write_json (put_key (out, "tid"), sl_thread_get_id (thread));
  sl_json_write_string (put_key (out, "process"), sl_process_get_name (process), -1);
  sl_json_write_string (put_key (out, "thread"), sl_thread_get_name (thread), -1);
}

static void
put_value (GString *out, const SlReportColumn *column, const SlValue *value, SlAxis axis)
{
  if (column->type == SL_VALUE_LANE)
    put_lane (out, value->lane);
  else if (column->type == SL_VALUE_TEXT)
    sl_json_write_string (put_key (out, column->id), value->text, -1);
  else if (column->type == SL_VALUE_JSON)
    g_string_append (put_key (out, column->id), value->text);
  else if (sl_value_type_is_datum (column->type))
    sl_datum_write_json (value->datum, put_key (out, column->id));
  else
    sl_value_write_figure (value, column->type, axis, put_key (out, column->id));
}

static SlComparisonRole
get_side (const SlReportColumn *column)
{
  return column->role >= SL_COMPARISON_BEFORE ? column->role : SL_COMPARISON_NONE;
}

/* The columns of one @side of a comparison make an object under @key. */
static void
put_values (GString *out,
            SlReportTable *table,
            const SlValueList *values,
            SlComparisonRole side,
            const char *key)
{
  const SlReportColumn *columns = sl_report_table_get_kind (table)->columns;
  gboolean is_open = FALSE;

  for (guint i = 0; i < values->length; i++)
    if (get_side (&columns[i]) == side && sl_report_column_is_shown (&columns[i], SL_IN_JSON))
      {
        if (key != NULL && !is_open)
          g_string_append_c (put_key (out, key), '{');
        is_open = key != NULL;
        put_value (out, &columns[i], &values->values[i], sl_report_table_get_times (table).axis);
      }
  if (is_open)
    g_string_append_c (out, '}');
}

static void
put_table (GString *out, SlReportTable *table, guint limit, gboolean is_nested, SlDrain *drain)
{
  guint n_rows = sl_report_table_count_shown (table, limit);
  g_auto (SlValueList) values = { 0 };

  g_string_append_c (put_key (out, sl_report_table_get_kind (table)->id), '[');
  for (guint row = 0; row < n_rows && sl_drain_before_row (drain, out, row, n_rows); row++)
    {
      g_autoptr (SlReportTable) nested = sl_report_table_nest (table, row);

      if (is_nested)
        g_string_append (out, row > 0 ? ", {" : "{");
      else
        g_string_append (out, row > 0 ? ",\n    {" : "\n    {");
      sl_report_table_fill (table, row, &values);
      put_values (out, table, &values, SL_COMPARISON_NONE, NULL);
      put_values (out, table, &values, SL_COMPARISON_BEFORE, "before");
      put_values (out, table, &values, SL_COMPARISON_AFTER, "after");
      if (nested != NULL && sl_report_table_is_shown (nested, SL_IN_JSON))
        put_table (out, nested, G_MAXUINT, TRUE, NULL);
      g_string_append_c (out, '}');
    }
  g_string_append (out, n_rows > 0 && !is_nested ? "\n  ]" : "]");
}

void
sl_render_json_member (SlReportTable *table, GString *out)
{
  put_table (out, table, G_MAXUINT, TRUE, NULL);
}

static void
put_findings (GString *out, const GArray *findings)
{
  g_string_append (out, ",\n  \"findings\": [");
  for (guint i = 0; i < findings->len; i++)
    sl_json_write_string (g_string_append (out, i > 0 ? ",\n    " : "\n    "),
                          g_array_index (findings, SlReportFinding, i).text, -1);
  g_string_append (out, "\n  ]");
}

void
sl_render_json (const SlReport *report, guint limit, GString *out, SlDrain *drain)
{
  g_string_append_printf (out, "{\n  \"unit\": \"%s\"",
                          sl_unit_get_id (sl_axis_get_unit (report->times.axis)));
  for (guint i = 0; i < report->facts->len; i++)
    {
      const SlFact *fact = &g_array_index (report->facts, SlFact, i);

      if (sl_report_column_is_shown (&fact->column, SL_IN_JSON))
        put_value (g_string_append (out, ",\n  "), &fact->column, &fact->value, report->times.axis);
    }
  if (report->findings->len > 0)
    put_findings (out, report->findings);
  for (guint i = 0; i < report->tables->len; i++)
    if (sl_report_table_is_shown (report->tables->pdata[i], SL_IN_JSON))
      put_table (g_string_append (out, ",\n  "), report->tables->pdata[i], limit, FALSE, drain);
  g_string_append (out, "\n}\n");
}
