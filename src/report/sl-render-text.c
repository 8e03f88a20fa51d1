#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "report/sl-fit-names.h"
#include "report/sl-render.h"

/* A table for the terminal: figures aligned right, then texts that are shortened to fit. */

#define GAP 2
#define LABEL_WIDTH 18
#define MIN_TEXT_WIDTH 24
#define MAX_NESTED_LINES 3

/* Arrays of cells, the title first, for each column. */
typedef struct
{
  GPtrArray *figures;
  GPtrArray *texts;
} Grid;

static GPtrArray *
add_column (GPtrArray *columns, const char *title)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (cells, g_strdup (_ (title)));
  g_ptr_array_add (columns, cells);
  return cells;
}

/* The two sides of a comparison share a cell. */
static void
add_cell (GPtrArray *cells, const SlReportColumn *column, char *text)
{
  char **last = (char **) &cells->pdata[cells->len - 1];
  g_autofree char *after = column->role == SL_COMPARISON_AFTER ? text : NULL;
  g_autofree char *before = after != NULL ? *last : NULL;

  if (after != NULL)
    *last = g_strdup_printf ("%s → %s", before, after);
  else
    g_ptr_array_add (cells, text);
}

static void
add_nested_lines (Grid *grid, SlReportTable *table, guint row)
{
  g_autoptr (GPtrArray) lines = sl_report_table_dup_nested_lines (table, row);

  for (guint i = 0; i < MIN (lines->len, MAX_NESTED_LINES); i++)
    {
      for (guint k = 0; k < grid->figures->len; k++)
        g_ptr_array_add (grid->figures->pdata[k], g_strdup (""));
      for (guint k = 0; k < grid->texts->len; k++)
        g_ptr_array_add (grid->texts->pdata[k],
                         k == 0 ? g_strconcat ("  ", lines->pdata[i], NULL) : g_strdup (""));
    }
}

static void
fill_grid (Grid *grid, SlReportTable *table, guint n_rows)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  GPtrArray *places[SL_MAX_COLUMNS] = { 0 };
  g_auto (SlValueList) values = { 0 };

  for (guint i = 0; i < kind->n_columns; i++)
    {
      const SlReportColumn *column = &kind->columns[i];

      if (i > 0 && column->role == SL_COMPARISON_AFTER)
        places[i] = places[i - 1];
      else if (sl_report_column_is_shown (column, SL_IN_TERMINAL))
        places[i] = add_column (
            sl_value_type_is_figure (column->type) ? grid->figures : grid->texts, column->title);
    }
  for (guint row = 0; row < n_rows; row++)
    {
      sl_report_table_fill (table, row, &values);
      for (guint i = 0; i < kind->n_columns; i++)
        if (places[i] != NULL)
          add_cell (places[i], &kind->columns[i],
                    sl_value_format (&values.values[i], kind->columns[i].type,
                                     sl_report_table_get_times (table)));
      add_nested_lines (grid, table, row);
    }
}

static int
measure_column (const GPtrArray *cells)
{
  int width = 0;

  for (guint i = 0; i < cells->len; i++)
    width = MAX (width, sl_text_measure (cells->pdata[i]));
  return width;
}

/* Each text takes at most an equal share of the room that those before it have left. */
static void
fit_texts (Grid *grid, int room)
{
  for (guint i = 0; i < grid->texts->len; i++)
    {
      g_autoptr (GPtrArray) whole = grid->texts->pdata[i];

      grid->texts->pdata[i] =
          sl_fit_names (whole, MAX (room / (int) (grid->texts->len - i) - GAP, MIN_TEXT_WIDTH));
      room -= GAP + measure_column (grid->texts->pdata[i]);
    }
}

static void
write_grid (Grid *grid, int width, GString *out)
{
  int widths[SL_MAX_COLUMNS] = { 0 };
  guint n_figures = grid->figures->len;
  guint n_columns = n_figures + grid->texts->len;
  const GPtrArray *columns[SL_MAX_COLUMNS] = { 0 };

  for (guint i = 0; i < n_columns; i++)
    {
      if (i == n_figures)
        fit_texts (grid, width);
      columns[i] = i < n_figures ? grid->figures->pdata[i] : grid->texts->pdata[i - n_figures];
      widths[i] = measure_column (columns[i]);
      width -= GAP + widths[i];
    }
  for (guint line = 0; n_columns > 0 && line < columns[0]->len; line++)
    {
      for (guint i = 0; i < n_columns; i++)
        {
          const char *cell = columns[i]->pdata[line];
          int spare = widths[i] - sl_text_measure (cell);

          g_string_append_printf (out, "%*s%s%*s", GAP + (i < n_figures ? spare : 0), "", cell,
                                  i >= n_figures && i + 1 < n_columns ? spare : 0, "");
        }
      g_string_append_c (out, '\n');
    }
}

static void
write_hanging (const char *mark, const char *text, guint width, GString *out)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  int indent = GAP + (int) strlen (mark);
  int column = 0;

  for (gsize i = 0; words[i] != NULL; i++)
    {
      int length = sl_text_measure (words[i]);

      if (column > 0 && column + 1 + length > (int) width)
        {
          g_string_append_c (out, '\n');
          column = 0;
        }
      if (column == 0)
        g_string_append_printf (out, "%*s", indent, i == 0 ? mark : "");
      g_string_append_printf (out, "%s%s", column == 0 ? "" : " ", words[i]);
      column += (column == 0 ? indent : 1) + length;
    }
  g_string_append_c (out, '\n');
}

static void
write_wrapped (const char *text, guint width, GString *out)
{
  write_hanging ("", text, width, out);
}

static void
write_table (SlReportTable *table, guint limit, guint width, GString *out)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  guint n_rows = sl_report_table_count_shown (table, limit);
  guint64 n_omitted = sl_report_table_get_n_omitted (table);
  g_autoptr (GPtrArray) figures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  guint64 n_more = n_omitted + sl_report_table_get_length (table) - n_rows;
  g_autofree char *count = sl_format_count (n_more);
  g_autofree char *more = g_strdup_printf (
      ngettext ("and %s more; --top shows more", "and %s more; --top shows more", n_more), count);
  Grid grid = { figures, texts };

  if (n_rows == 0 && kind->empty_title == NULL)
    return;
  g_string_append_printf (out, "\n%s\n", _ (n_rows > 0 ? kind->title : kind->empty_title));
  if (kind->advice != NULL)
    write_wrapped (_ (kind->advice), width, out);
  if (n_rows == 0)
    return;
  fill_grid (&grid, table, n_rows);
  write_grid (&grid, (int) width, out);
  if (n_omitted > 0)
    write_wrapped (more, width, out);
}

static void
write_fact (const SlFact *fact, SlTimeContext times, GString *out)
{
  const char *label = _ (fact->column.title);
  g_autofree char *text = sl_fact_format (fact, times);
  g_autofree char *value = sl_printable (text, -1);

  g_string_append_printf (out, "%*s%s%*s%s\n", GAP, "", label,
                          MAX (LABEL_WIDTH - sl_text_measure (label), 1), "", value);
}

void
sl_render_text (const SlReport *report, guint limit, guint width, GString *out)
{
  g_autofree char *title = sl_printable (report->title, -1);

  g_string_append_printf (out, "%s\n", title);
  if (report->summary != NULL)
    write_wrapped (report->summary, width, out);
  for (guint i = 0; i < report->findings->len; i++)
    write_hanging ("- ", g_array_index (report->findings, SlReportFinding, i).text, width, out);
  g_string_append (out, report->findings->len > 0 ? "\n" : "");
  for (guint i = 0; i < report->facts->len; i++)
    if (sl_report_column_is_shown (&g_array_index (report->facts, SlFact, i).column,
                                   SL_IN_TERMINAL))
      write_fact (&g_array_index (report->facts, SlFact, i), report->times, out);
  for (guint i = 0; i < report->tables->len; i++)
    if (sl_report_table_is_shown (report->tables->pdata[i], SL_IN_TERMINAL))
      write_table (report->tables->pdata[i], limit, width, out);
}
