#include "chart/sl-figure-legend.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"

#define SWATCH 12
#define SPACE 7
#define COLUMN_GAP 20
#define MAX_COLUMN_WIDTH 400

static const char *
get_label (const SlPaletteEntry *entry)
{
  return *entry->label != '\0' ? entry->label : _ ("(unnamed)");
}

static char *
dup_count (const SlPaletteEntry *entry)
{
  g_autofree char *count = entry->count > 0 ? sl_format_count (entry->count) : g_strdup ("");

  /* Two bare numbers would read as one. */
  return entry->count > 0 && entry->label[strspn (entry->label, G_CSET_DIGITS "-.")] == '\0'
             ? g_strdup_printf ("(%s)", count)
             : g_steal_pointer (&count);
}

/* Takes from the two in turn. */
static GArray *
interleave (GArray *one, GArray *other)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *both = g_array_new (FALSE, FALSE, sizeof (SlPaletteEntry));
  GArray *sides[] = { one, other };

  for (guint turn = 0; turn < 2 * MAX (one->len, other->len); turn++)
    if (turn / 2 < sides[turn % 2]->len)
      {
        SlPaletteEntry entry = g_array_index (sides[turn % 2], SlPaletteEntry, turn / 2);

        entry.count = 0;
        if (g_hash_table_add (labels, (char *) entry.label))
          g_array_append_val (both, entry);
      }
  g_array_unref (one);
  g_array_unref (other);
  return both;
}

void
sl_figure_legend_init (SlFigureLegend *self,
                       GArray *entries,
                       GArray *more,
                       guint limit,
                       SlFonts *fonts,
                       SlBox room,
                       double row_height)
{
  double width = room.width;
  double widest = 80;
  guint n_columns;

  self->entries = entries = more != NULL ? interleave (entries, more) : entries;
  self->n_unlisted = limit > 0 ? entries->len - MIN (entries->len, limit) : 0;
  g_array_set_size (entries, MIN (entries->len, limit));
  for (guint i = 0; i < entries->len; i++)
    {
      const SlPaletteEntry *entry = &g_array_index (entries, SlPaletteEntry, i);
      g_autofree char *number = dup_count (entry);
      double own = sl_fonts_measure (fonts, SL_FONT_NORMAL, get_label (entry)) +
                   sl_fonts_measure (fonts, SL_FONT_NORMAL, number);

      widest = MAX (widest, own);
    }

  width += COLUMN_GAP;
  widest = MIN (widest + SWATCH + 2 * SPACE + COLUMN_GAP + 3, MIN (MAX_COLUMN_WIDTH, width / 2));
  n_columns = (guint) MAX (width / widest, 1);
  if (room.height > 0 && entries->len + (self->n_unlisted > 0) >
                             (limit = (guint) MAX (room.height / row_height, 2) * n_columns))
    {
      self->n_unlisted += entries->len - (limit - 1);
      g_array_set_size (entries, limit - 1);
    }
  self->n_rows = (entries->len + (self->n_unlisted > 0) + n_columns - 1) / n_columns;
  self->column_width = floor (width / n_columns);
  self->row_height = row_height;
}

void
sl_figure_legend_clear (SlFigureLegend *self)
{
  g_clear_pointer (&self->entries, g_array_unref);
}

static void
paint_entry (SlCanvas *canvas, const SlTheme *theme, const SlPaletteEntry *entry, SlBox box)
{
  g_autofree char *number = dup_count (entry);
  double number_width = sl_fonts_measure (canvas->fonts, SL_FONT_NORMAL, number) + 1;
  double x = box.x + SWATCH + SPACE;

  sl_canvas_fill (canvas, (SlBox){ box.x, box.y + (box.height - SWATCH) / 2, SWATCH, SWATCH },
                  entry->color);
  x += SPACE + sl_canvas_draw_text (
                   canvas,
                   (SlBox){ x, box.y, box.x + box.width - x - number_width - SPACE, box.height },
                   get_label (entry), (SlTextStyle){ .color = theme->text });
  sl_canvas_draw_text (canvas, (SlBox){ x, box.y, number_width, box.height }, number,
                       (SlTextStyle){ .color = theme->dim_text });
}

void
sl_figure_legend_paint (const SlFigureLegend *self,
                        SlCanvas *canvas,
                        const SlTheme *theme,
                        double x,
                        double y)
{
  for (guint i = 0; i < self->entries->len + (self->n_unlisted > 0); i++)
    {
      guint column = i / self->n_rows;
      SlBox box = { x + column * self->column_width, y + (i % self->n_rows) * self->row_height,
                    self->column_width - COLUMN_GAP, self->row_height };
      g_autofree char *count = NULL;
      g_autofree char *more = NULL;

      if (box.y > canvas->visible.y + canvas->visible.height ||
          box.y + box.height < canvas->visible.y)
        continue;
      if (i < self->entries->len)
        {
          paint_entry (canvas, theme, &g_array_index (self->entries, SlPaletteEntry, i), box);
          continue;
        }
      count = sl_format_count (self->n_unlisted);
      /* Translators: the last line of a legend that leaves out some names. */
      more = g_strdup_printf (ngettext ("and %s more", "and %s more", self->n_unlisted), count);
      sl_canvas_draw_text (canvas, box, more, (SlTextStyle){ .color = theme->dim_text });
    }
}
