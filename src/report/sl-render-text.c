#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "report/sl-fit-names.h"
#include "report/sl-render.h"

/* A table for the terminal: figures aligned right, then texts that are shortened to fit. */

#define GAP 2
#define LABEL_WIDTH 18
#define MIN_TEXT_WIDTH 24
#define MAX_NESTED_LINES 3

typedef struct
{
  GPtrArray *cells; /* the title first */
  gboolean is_figure;
} Column;

typedef struct
{
  Column columns[SL_MAX_COLUMNS];
  guint n_columns;
  guint n_texts;
} Grid;

static GPtrArray *
add_column (Grid *grid, const SlReportColumn *column)
{
  GPtrArray *cells = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (cells, g_strdup (sl_report_column_get_title (column)));
  grid->columns[grid->n_columns++] = (Column){ cells, sl_value_type_is_figure (column->type) };
  grid->n_texts += !sl_value_type_is_figure (column->type);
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
    for (guint k = 0; k < grid->n_columns; k++)
      g_ptr_array_add (grid->columns[k].cells, k == grid->n_columns - grid->n_texts
                                                   ? g_strconcat ("  ", lines->pdata[i], NULL)
                                                   : g_strdup (""));
}

static void
fill_grid (Grid *grid, SlReportTable *table, guint n_rows)
{
  const SlTableKind *kind = sl_report_table_get_kind (table);
  GPtrArray *places[SL_MAX_COLUMNS] = { 0 };
  g_auto (SlValueList) values = { 0 };

  for (guint is_late = FALSE; is_late <= TRUE; is_late++)
    for (guint i = 0; i < kind->n_columns; i++)
      {
        const SlReportColumn *column = &kind->columns[i];

        if (i > 0 && column->role == SL_COMPARISON_AFTER)
          places[i] = places[i - 1];
        else if (sl_report_column_is_shown (column, SL_IN_TERMINAL) &&
                 is_late == (!kind->keeps_order && !sl_value_type_is_figure (column->type)))
          places[i] = add_column (grid, column);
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
  int n_left = (int) grid->n_texts;

  for (guint i = 0; i < grid->n_columns; i++)
    room -= grid->columns[i].is_figure ? GAP + measure_column (grid->columns[i].cells) : 0;
  for (Column *column = grid->columns; n_left > 0; column++)
    if (!column->is_figure)
      {
        g_autoptr (GPtrArray) whole = column->cells;

        column->cells = sl_fit_names (whole, MAX (room / n_left - GAP, MIN_TEXT_WIDTH));
        room -= GAP + measure_column (column->cells);
        n_left--;
      }
}

static void
write_grid (const Grid *grid, GString *out)
{
  int widths[SL_MAX_COLUMNS] = { 0 };

  for (guint i = 0; i < grid->n_columns; i++)
    widths[i] = measure_column (grid->columns[i].cells);
  for (guint line = 0; grid->n_columns > 0 && line < grid->columns[0].cells->len; line++)
    {
      for (guint i = 0; i < grid->n_columns; i++)
        {
          g_autofree char *cell = sl_printable (grid->columns[i].cells->pdata[line], -1);
          gboolean is_figure = grid->columns[i].is_figure;
          int spare = MAX (widths[i] - sl_text_measure (cell), 0);

          g_string_append_printf (out, "%*s%s%*s", GAP + (is_figure ? spare : 0), "", cell,
                                  !is_figure && i + 1 < grid->n_columns ? spare : 0, "");
        }
      g_string_append_c (out, '\n');
    }
}

void
sl_render_text_grid (SlReportTable *table, guint n_rows, guint width, GString *out)
{
  Grid grid = { 0 };

  fill_grid (&grid, table, n_rows);
  fit_texts (&grid, (int) width);
  write_grid (&grid, out);
  for (guint i = 0; i < grid.n_columns; i++)
    g_ptr_array_unref (grid.columns[i].cells);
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
  guint64 n_more = n_omitted + sl_report_table_get_length (table) - n_rows;
  g_autofree char *count = sl_format_count (n_more);
  g_autofree char *more = g_strdup_printf (
      ngettext ("and %s more; --top shows more", "and %s more; --top shows more", n_more), count);

  if (n_rows == 0 && kind->empty_title == NULL)
    return;
  g_string_append_printf (out, "\n%s\n", _ (n_rows > 0 ? kind->title : kind->empty_title));
  if (kind->advice != NULL)
    write_wrapped (_ (kind->advice), width, out);
  if (n_rows == 0)
    return;
  sl_render_text_grid (table, n_rows, width, out);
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
