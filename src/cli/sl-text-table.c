#include "cli/sl-text-table.h"

#include "base/sl-strings.h"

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
measure (const char *text)
{
  int columns = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      columns += g_unichar_iszerowidth (character) ? 0 : 1 + g_unichar_iswide (character);
    }
  return columns;
}

void
sl_text_table_write (SlTextTable *self, guint width, GString *out)
{
  g_autofree int *widths = g_new0 (int, self->n_columns);
  guint name_column = self->n_columns - 1;
  int name_width = (int) width - GAP;

  for (guint i = 0; i < self->cells->len; i++)
    if (i % self->n_columns != name_column)
      {
        int needed = GAP + measure (self->cells->pdata[i]);

        widths[i % self->n_columns] = MAX (widths[i % self->n_columns], needed);
      }
  for (guint column = 0; column < name_column; column++)
    name_width -= widths[column];

  for (guint i = 0; i < self->cells->len; i++)
    {
      const char *cell = self->cells->pdata[i];
      g_autofree char *name = NULL;

      if (i % self->n_columns != name_column)
        {
          g_string_append_printf (out, "%*s%s", widths[i % self->n_columns] - measure (cell), "",
                                  cell);
          continue;
        }
      name = sl_shorten (cell, MAX (name_width, MIN_NAME_WIDTH));
      g_string_append_printf (out, "%*s%s\n", GAP, "", name);
    }
}

void
sl_text_append_fact (GString *out, const char *label, char *value)
{
  int padding = LABEL_WIDTH - measure (label);

  g_string_append_printf (out, "%*s%s%*s%s\n", GAP, "", label, MAX (padding, 1), "", value);
  g_free (value);
}
