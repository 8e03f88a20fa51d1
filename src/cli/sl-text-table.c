#include "cli/sl-text-table.h"

#include "cli/sl-fit-names.h"

#define GAP 2
#define LABEL_WIDTH 18
#define MIN_NAME_WIDTH 24

struct _SlTextTable
{
  guint n_columns;
  GPtrArray *cells;
};

SlTextTable *
sl_text_table_new (const char *const *titles)
{
  SlTextTable *self = g_new0 (SlTextTable, 1);

  self->cells = g_ptr_array_new_with_free_func (g_free);
  while (titles[self->n_columns] != NULL)
    sl_text_table_take (self, g_strdup (titles[self->n_columns++]));
  return self;
}

void
sl_text_table_free (SlTextTable *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

void
sl_text_table_take (SlTextTable *self, char *cell)
{
  g_ptr_array_add (self->cells, cell);
}

static int
measure_figures (SlTextTable *self, int *widths)
{
  guint name_column = self->n_columns - 1;
  int sum = 0;

  for (guint i = 0; i < self->cells->len; i++)
    if (i % self->n_columns != name_column)
      {
        int needed = GAP + sl_text_measure (self->cells->pdata[i]);

        widths[i % self->n_columns] = MAX (widths[i % self->n_columns], needed);
      }
  for (guint column = 0; column < name_column; column++)
    sum += widths[column];
  return sum;
}

static GPtrArray *
fit_names (SlTextTable *self, int width)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = self->n_columns - 1; i < self->cells->len; i += self->n_columns)
    g_ptr_array_add (names, self->cells->pdata[i]);
  return sl_fit_names (names, MAX (width, MIN_NAME_WIDTH));
}

void
sl_text_table_write (SlTextTable *self, guint width, GString *out)
{
  g_autofree int *widths = g_new0 (int, self->n_columns);
  g_autoptr (GPtrArray) names =
      fit_names (self, (int) width - GAP - measure_figures (self, widths));

  for (guint i = 0; i < self->cells->len; i++)
    {
      guint column = i % self->n_columns;
      const char *cell = self->cells->pdata[i];

      if (column < self->n_columns - 1)
        g_string_append_printf (out, "%*s%s", widths[column] - sl_text_measure (cell), "", cell);
      else
        g_string_append_printf (out, "%*s%s\n", GAP, "",
                                (char *) names->pdata[i / self->n_columns]);
    }
}

static void
append_wrapped (GString *out, const char *text, guint width)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  int column = 0;

  for (gsize i = 0; words[i] != NULL; i++)
    {
      int length = sl_text_measure (words[i]);

      if (column > 0 && column + 1 + length > (int) width)
        {
          g_string_append_c (out, '\n');
          column = 0;
        }
      g_string_append_printf (out, "%*s%s", column == 0 ? GAP : 1, "", words[i]);
      column += (column == 0 ? GAP : 1) + length;
    }
  g_string_append_c (out, '\n');
}

void
sl_text_table_write_section (SlTextTable *self,
                             const char *title,
                             const char *advice,
                             guint width,
                             GString *out)
{
  if (self->cells->len == self->n_columns)
    return;
  g_string_append_printf (out, "\n%s\n", title);
  if (advice != NULL)
    append_wrapped (out, advice, width);
  sl_text_table_write (self, width, out);
}

void
sl_text_append_fact (GString *out, const char *label, char *value)
{
  int padding = LABEL_WIDTH - sl_text_measure (label);

  g_string_append_printf (out, "%*s%s%*s%s\n", GAP, "", label, MAX (padding, 1), "", value);
  g_free (value);
}
