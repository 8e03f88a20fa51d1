#include "base/sl-strings.h"
#include "report/sl-render.h"

/* Every cell is followed by a separator, and a row's last one becomes its line end. */

static void
end_row (GString *out)
{
  out->str[out->len - 1] = '\n';
}

static void
write_id (const SlReportColumn *column, GString *out)
{
  if (column->role >= SL_COMPARISON_BEFORE)
    g_string_append (out, column->role == SL_COMPARISON_BEFORE ? "before_" : "after_");
  sl_append_csv_text (out, column->id);
  g_string_append_c (out, ',');
}

static void
write_cell (const SlValue *value, SlValueType type, SlTimeContext times, GString *out)
{
  gboolean is_bare = sl_value_type_is_datum (type) && value->datum.kind < SL_DATUM_TEXT;
  g_autofree char *text =
      sl_value_type_is_figure (type) || is_bare ? NULL : sl_value_format (value, type, times);

  if (text != NULL)
    sl_append_csv_text (out, text);
  else if (is_bare)
    sl_datum_write_text (value->datum, out);
  else
    sl_value_write_figure (value, type, times.axis, out);
  g_string_append_c (out, ',');
}

void
sl_render_csv (SlReportTable *table, GString *out, SlDrain *drain)
{
  guint n_rows = sl_report_table_get_length (table);
  const SlTableKind *kind = sl_report_table_get_kind (table);
  g_auto (SlValueList) values = { 0 };

  for (guint i = 0; i < kind->n_columns; i++)
    if (sl_report_column_is_shown (&kind->columns[i], SL_IN_CSV))
      write_id (&kind->columns[i], out);
  end_row (out);
  for (guint row = 0; row < n_rows && sl_drain_before_row (drain, out, row, n_rows); row++)
    {
      sl_report_table_fill (table, row, &values);
      for (guint i = 0; i < kind->n_columns; i++)
        if (sl_report_column_is_shown (&kind->columns[i], SL_IN_CSV))
          write_cell (&values.values[i], kind->columns[i].type, sl_report_table_get_times (table),
                      out);
      end_row (out);
    }
}

/* Takes @text. Users' text must neither break the row nor run as a formula. */
static void
write_tabbed_cell (char *text, gboolean is_figure, GString *out)
{
  g_autofree char *shown = sl_printable (text, -1);

  if (!is_figure && *shown != '\0' && strchr ("=+-@\"", *shown) != NULL)
    g_string_append_c (out, '\'');
  g_string_append_c (g_string_append (out, shown), '\t');
  g_free (text);
}

void
sl_render_tabbed (SlReportTable *table,
                  guint first_row,
                  guint n_rows,
                  gboolean with_titles,
                  GString *out)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  g_auto (SlValueList) values = { 0 };

  for (guint i = 0; with_titles && i < kind->n_columns; i++)
    if (sl_report_column_is_shown (&kind->columns[i], SL_IN_WINDOW))
      write_tabbed_cell (sl_report_column_dup_title (&kind->columns[i]), FALSE, out);
  if (with_titles)
    end_row (out);
  for (guint row = first_row; row < first_row + n_rows; row++)
    {
      sl_report_table_fill (table, row, &values);
      for (guint i = 0; i < kind->n_columns; i++)
        if (sl_report_column_is_shown (&kind->columns[i], SL_IN_WINDOW))
          write_tabbed_cell (sl_value_format (&values.values[i], kind->columns[i].type,
                                              sl_report_table_get_times (table)),
                             sl_value_type_is_figure (kind->columns[i].type), out);
      end_row (out);
    }
}
