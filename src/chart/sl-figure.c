#include "chart/sl-figure.h"

#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "model/sl-coverage.h"

#define MARGIN 24
#define TITLE_HEIGHT 38
#define RULER_HEIGHT 26
#define AXIS_TITLE_HEIGHT 24
#define LEGEND_GAP 12
#define LEGEND_ROW 22
#define SWATCH 12
#define COLUMN_GAP 28
#define MAX_COLUMN_WIDTH 400

struct _SlFigure
{
  SlChart *chart;
  SlFonts *fonts;
  char *title;
  double width;
  SlScene scene;
  SlRuler ruler;
  double *busy_shares;

  GArray *legend; /* SlPaletteEntry */
  guint n_unlisted;
  guint n_legend_rows;
  double column_width;
  double legend_top;
};

char *
sl_figure_dup_default_title (SlTrace *trace)
{
  const GPtrArray *parts = sl_trace_get_parts (trace);

  for (guint i = 0; i < parts->len; i++)
    {
      const char *title = ((const SlPart *) parts->pdata[i])->producer->picture_title;

      if (title != NULL)
        return g_strdup (_ (title));
    }
  return sl_trace_dup_name (trace);
}

static const char *
get_label (const SlPaletteEntry *entry)
{
  return *entry->label != '\0' ? entry->label : _ ("(unnamed)");
}

static void
plan_legend (SlFigure *self, SlRange range, guint limit)
{
  double available = self->scene.box.width + COLUMN_GAP;
  double widest = 120;
  guint n_columns;
  guint n_lines;

  self->legend = sl_chart_dup_legend (self->chart, range);
  self->n_unlisted = limit > 0 ? self->legend->len - MIN (self->legend->len, limit) : 0;
  g_array_set_size (self->legend, MIN (self->legend->len, limit));
  for (guint i = 0; i < self->legend->len; i++)
    {
      const SlPaletteEntry *entry = &g_array_index (self->legend, SlPaletteEntry, i);
      g_autofree char *number = sl_format_count (entry->count);
      double width = sl_fonts_measure (self->fonts, SL_FONT_NORMAL, get_label (entry)) +
                     sl_fonts_measure (self->fonts, SL_FONT_NORMAL, number);

      widest = MAX (widest, width);
    }

  widest = MIN (widest + 2 * SWATCH + 8 + COLUMN_GAP, MAX_COLUMN_WIDTH);
  n_columns = (guint) MAX (available / widest, 1);
  n_lines = self->legend->len + (self->n_unlisted > 0);
  self->n_legend_rows = (n_lines + n_columns - 1) / n_columns;
  self->column_width = floor (available / n_columns);
}

SlRange
sl_figure_choose_range (SlTrace *trace, SlRange wanted)
{
  SlRange range = sl_range_clip (wanted, sl_trace_get_range (trace));

  return sl_range_is_all (wanted) || sl_range_is_empty (range) ? sl_trace_get_main_range (trace)
                                                               : range;
}

SlFigure *
sl_figure_new (SlChart *chart, const SlFigureOptions *options)
{
  SlFigure *self = g_new0 (SlFigure, 1);
  SlRange range = sl_figure_choose_range (chart->trace, options->range);
  SlScene *scene = &self->scene;

  self->chart = sl_chart_ref (chart);
  self->busy_shares = sl_busy_shares_new (chart->trace, range);
  self->fonts = sl_fonts_new ();
  self->title = g_strdup (options->title != NULL ? options->title : "");
  self->width = options->width;
  *scene = (SlScene){
    .chart = chart,
    .theme = sl_theme_get (options->dark, FALSE),
    .viewport = sl_viewport_for_range (range),
    .box = { MARGIN, MARGIN - 8 + (*self->title != '\0' ? TITLE_HEIGHT : 0) + RULER_HEIGHT,
             options->width - 2 * MARGIN, chart->layout.height },
    .name_width = sl_scene_suggest_name_width (chart, self->fonts, MAX (options->width / 4, 140)),
    .shows_all_flows = options->shows_flows,
    .busy_shares = self->busy_shares,
    .selection = SL_NO_SELECTION,
  };
  self->ruler =
      sl_ruler_for_trace (chart->trace, scene->viewport, 0, sl_scene_get_plot (scene).width);
  self->legend_top =
      scene->box.y + scene->box.height + RULER_HEIGHT + AXIS_TITLE_HEIGHT + LEGEND_GAP;
  plan_legend (self, range, options->n_legend_names);
  return self;
}

void
sl_figure_free (SlFigure *self)
{
  g_array_unref (self->legend);
  g_free (self->busy_shares);
  sl_chart_unref (self->chart);
  sl_fonts_free (self->fonts);
  g_free (self->title);
  g_free (self);
}

double
sl_figure_get_height (const SlFigure *self)
{
  return self->legend_top + self->n_legend_rows * LEGEND_ROW +
         (self->n_legend_rows > 0 ? MARGIN - 6 : 0);
}

static void
paint_legend_entry (const SlFigure *self, SlCanvas *canvas, const SlPaletteEntry *entry, SlBox box)
{
  const SlTheme *theme = self->scene.theme;
  g_autofree char *number = sl_format_count (entry->count);
  double number_width = sl_fonts_measure (self->fonts, SL_FONT_NORMAL, number) + 1;
  double x = box.x + SWATCH + 8;

  sl_canvas_fill (canvas, (SlBox){ box.x, box.y + (box.height - SWATCH) / 2, SWATCH, SWATCH },
                  entry->color);
  x += 8 + sl_canvas_draw_text (
               canvas, (SlBox){ x, box.y, box.x + box.width - x - number_width - 8, box.height },
               get_label (entry), (SlTextStyle){ .color = theme->text });
  sl_canvas_draw_text (canvas, (SlBox){ x, box.y, number_width, box.height }, number,
                       (SlTextStyle){ .color = theme->dim_text });
}

static void
paint_legend (const SlFigure *self, SlCanvas *canvas)
{
  for (guint i = 0; i < self->legend->len + (self->n_unlisted > 0); i++)
    {
      guint column = i / self->n_legend_rows;
      SlBox box = { MARGIN + column * self->column_width,
                    self->legend_top + (double) (i % self->n_legend_rows) * LEGEND_ROW,
                    self->column_width - COLUMN_GAP, LEGEND_ROW };
      g_autofree char *count = NULL;
      g_autofree char *more = NULL;

      if (box.y > canvas->visible.y + canvas->visible.height ||
          box.y + box.height < canvas->visible.y)
        continue;
      if (i < self->legend->len)
        {
          paint_legend_entry (self, canvas, &g_array_index (self->legend, SlPaletteEntry, i), box);
          continue;
        }
      count = sl_format_count (self->n_unlisted);
      /* Translators: the last line of a legend that leaves out some names. */
      more = g_strdup_printf (ngettext ("and %s more", "and %s more", self->n_unlisted), count);
      sl_canvas_draw_text (canvas, box, more,
                           (SlTextStyle){ .color = self->scene.theme->dim_text });
    }
}

static void
paint_axes (const SlFigure *self, SlCanvas *canvas)
{
  const SlTheme *theme = self->scene.theme;
  SlBox box = self->scene.box;
  SlBox plot = sl_scene_get_plot (&self->scene);
  double bottom = box.y + box.height;
  g_autofree char *title = sl_ruler_dup_title (&self->ruler);
  SlTextStyle style = { SL_FONT_BOLD, .color = theme->text };

  sl_canvas_fill (canvas, (SlBox){ box.x, box.y - 1, box.width, 1 }, theme->line);
  sl_canvas_fill (canvas, (SlBox){ box.x - 1, box.y - 1, 1, box.height + 1 }, theme->line);
  sl_canvas_fill (canvas, (SlBox){ box.x + box.width, box.y - 1, 1, box.height + 1 }, theme->line);
  sl_ruler_paint (&self->ruler, canvas, theme,
                  (SlBox){ plot.x, box.y - RULER_HEIGHT, plot.width, RULER_HEIGHT }, FALSE,
                  MARGIN - 4);
  sl_ruler_paint (&self->ruler, canvas, theme, (SlBox){ plot.x, bottom, plot.width, RULER_HEIGHT },
                  TRUE, MARGIN - 4);

  /* Translators: the title of the column of lane names, each of which has its busy share beside it.
   */
  sl_canvas_draw_text (
      canvas, (SlBox){ box.x, box.y - RULER_HEIGHT, plot.x - box.x - MARGIN, RULER_HEIGHT - 5 },
      _ ("Lane, % busy"), style);
  style.align = 0.5;
  sl_canvas_draw_text (canvas,
                       (SlBox){ plot.x, bottom + RULER_HEIGHT, plot.width, AXIS_TITLE_HEIGHT },
                       title, style);
}

void
sl_figure_paint (const SlFigure *self, cairo_t *cr, double scale)
{
  const SlTheme *theme = self->scene.theme;
  SlCanvas canvas;

  sl_canvas_begin (&canvas, cr, self->fonts, scale);
  sl_canvas_fill (&canvas, canvas.visible, theme->background);
  sl_canvas_draw_text (
      &canvas, (SlBox){ MARGIN, MARGIN - 10, self->width - 2 * MARGIN, TITLE_HEIGHT }, self->title,
      (SlTextStyle){ SL_FONT_TITLE, .color = theme->text, .ellipsize = PANGO_ELLIPSIZE_MIDDLE });
  sl_scene_paint (&self->scene, &self->ruler, &canvas);
  paint_axes (self, &canvas);
  paint_legend (self, &canvas);
  sl_canvas_end (&canvas);
}
