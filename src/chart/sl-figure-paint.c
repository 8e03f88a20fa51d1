#include "chart/sl-figure-private.h"

static void
paint_panel (const SlFigure *self, const SlScene *scene, SlCanvas *canvas)
{
  SlBox box = scene->box;
  SlColor color = scene->theme->line;

  sl_scene_paint (scene, &self->ruler, canvas);
  sl_canvas_fill (canvas, (SlBox){ box.x, box.y - 1, box.width, 1 }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x, box.y + box.height - 1, box.width, 1 }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x - 1, box.y - 1, 1, box.height + 1 }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x + box.width, box.y - 1, 1, box.height + 1 }, color);
}

static void
paint_ruler (const SlFigure *self, SlCanvas *canvas, double top, gboolean is_below)
{
  SlBox plot = sl_scene_get_plot (&self->panels[0].scene);

  sl_ruler_paint (&self->ruler, canvas, self->panels[0].scene.theme,
                  (SlBox){ plot.x, top, plot.width, self->spacing->ruler }, is_below,
                  self->spacing->margin);
}

void
sl_figure_paint (const SlFigure *self, cairo_t *cr, double scale)
{
  const SlScene *first = &self->panels[0].scene;
  SlCanvas canvas;

  sl_canvas_begin (&canvas, cr, self->fonts, scale);
  sl_canvas_fill (&canvas, canvas.visible, first->theme->background);
  for (guint i = 0; i < self->lines->len; i++)
    {
      const SlFigureLine *line = &g_array_index (self->lines, SlFigureLine, i);

      if (line->box.y <= canvas.visible.y + canvas.visible.height &&
          line->box.y + line->box.height >= canvas.visible.y)
        sl_canvas_draw_text (&canvas, line->box, line->text, line->style);
    }
  for (guint i = 0; i < self->n_panels; i++)
    paint_panel (self, &self->panels[i].scene, &canvas);
  if (self->tags != NULL)
    {
      SlBox last = self->panels[self->n_panels - 1].scene.box;
      SlScene whole = *first;

      whole.box.height = last.y + last.height - whole.box.y;
      sl_scene_paint_notes (&whole, self->options.notes, self->tags, &canvas);
    }
  if (!self->options.has_one_axis)
    paint_ruler (self, &canvas, self->upper_ruler_top, FALSE);
  paint_ruler (self, &canvas, self->lower_ruler_top, TRUE);
  sl_figure_legend_paint (&self->legend, &canvas, first->theme, self->spacing->margin,
                          self->legend_top);
  sl_canvas_end (&canvas);
}
