#include <glib/gi18n.h>

#include "chart/sl-scene-private.h"

/* Arrows between intervals. Beyond a few hundred they only hide the chart, so a frame has no more.
 */

#define MAX_ARROWS 200
#define MAX_BOLD_ARROWS 32
#define HEAD_LENGTH 7
#define HEAD_ANGLE 0.42

/* Cairo's coordinates are fixed-point, so lines are cut this far outside the canvas. */
#define OVERSHOOT 20

typedef struct
{
  double x0, y0, x1, y1;
} Line;

static gboolean
locate_end (const SlScene *scene, SlItem item, gint64 time, double *x, double *y)
{
  const SlSpan *span = &sl_trace_get_spans (scene->chart->trace)[item];
  SlBox box;

  if (!sl_item_set_has (sl_summary_get_included (scene->chart->summary), item) ||
      !sl_scene_locate_item (scene, item, &box))
    return FALSE;
  *x = sl_scene_locate_time (scene, CLAMP (time, span->start, span->end));
  *y = box.y + box.height / 2;
  return TRUE;
}

/* Narrows the part of a line, from 0 to 1, that lies between @low and @high on one axis. */
static void
cut_axis (double from, double to, double low, double high, double *enter, double *leave)
{
  if (from == to)
    *leave = from < low || from > high ? -1 : *leave;
  else
    {
      *enter = MAX (*enter, ((from < to ? low : high) - from) / (to - from));
      *leave = MIN (*leave, ((from < to ? high : low) - from) / (to - from));
    }
}

static gboolean
cut_line (Line *line, SlBox box)
{
  Line whole = *line;
  double enter = 0;
  double leave = 1;

  cut_axis (whole.x0, whole.x1, box.x - OVERSHOOT, box.x + box.width + OVERSHOOT, &enter, &leave);
  cut_axis (whole.y0, whole.y1, box.y - OVERSHOOT, box.y + box.height + OVERSHOOT, &enter, &leave);
  *line =
      (Line){ whole.x0 + enter * (whole.x1 - whole.x0), whole.y0 + enter * (whole.y1 - whole.y0),
              whole.x1 - (1 - leave) * (whole.x1 - whole.x0),
              whole.y1 - (1 - leave) * (whole.y1 - whole.y0) };
  return enter <= leave;
}

static void
paint_bold_arrow (SlPainter *painter, Line line, double angle)
{
  cairo_t *cr = painter->canvas->cr;

  cairo_move_to (cr, line.x0, line.y0);
  cairo_line_to (cr, line.x1, line.y1);
  cairo_move_to (cr, line.x1 - HEAD_LENGTH * cos (angle - HEAD_ANGLE),
                 line.y1 - HEAD_LENGTH * sin (angle - HEAD_ANGLE));
  cairo_line_to (cr, line.x1, line.y1);
  cairo_line_to (cr, line.x1 - HEAD_LENGTH * cos (angle + HEAD_ANGLE),
                 line.y1 - HEAD_LENGTH * sin (angle + HEAD_ANGLE));
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width (cr, 3.5);
  sl_canvas_set_color (painter->canvas,
                       sl_color_with_alpha (painter->scene->theme->background, 0.7));
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, 1.5);
  sl_canvas_set_color (painter->canvas, painter->scene->theme->text);
  cairo_stroke (cr);
}

static void
paint_arrow (SlPainter *painter, gsize index, gboolean bold)
{
  const SlScene *scene = painter->scene;
  SlColor color = sl_color_with_alpha (scene->theme->text, 0.55);
  gsize count;
  const SlFlow *flow = &sl_trace_get_flows (scene->chart->trace, &count)[index];
  double angle;
  Line line;

  if (!locate_end (scene, flow->from, flow->start, &line.x0, &line.y0) ||
      !locate_end (scene, flow->to, flow->end, &line.x1, &line.y1))
    return;
  angle = atan2 (line.y1 - line.y0, line.x1 - line.x0);
  if (!cut_line (&line, painter->canvas->visible))
    return;
  if (bold)
    {
      paint_bold_arrow (painter, line, angle);
      return;
    }
  sl_canvas_draw_line (painter->canvas, line.x0, line.y0, line.x1, line.y1, color);
  for (int side = -1; side <= 1; side += 2)
    sl_canvas_draw_line (painter->canvas, line.x1, line.y1,
                         line.x1 - HEAD_LENGTH * cos (angle + side * HEAD_ANGLE),
                         line.y1 - HEAD_LENGTH * sin (angle + side * HEAD_ANGLE), color);
}

static void
paint_notice (SlPainter *painter)
{
  const char *text = _ ("Only some flows are drawn at this zoom");
  double width = sl_fonts_measure (painter->canvas->fonts, SL_FONT_SMALL, text) + 16;
  SlBox plot = painter->plot;
  SlBox box = { plot.x + plot.width - width, plot.y + plot.height - 20, width, 20 };

  sl_canvas_fill (painter->canvas, box, painter->scene->theme->heading);
  sl_canvas_draw_text (painter->canvas, box, text,
                       (SlTextStyle){ SL_FONT_SMALL, painter->scene->theme->text, .align = 0.5 });
}

void
sl_paint_flows (SlPainter *painter)
{
  const SlScene *scene = painter->scene;
  const SlVector *selected = scene->selected_flows;
  g_auto (SlVector) found = { 0 };
  gboolean complete = selected == NULL || selected->len <= MAX_ARROWS;

  if (scene->shows_all_flows)
    complete = sl_trace_index_find_flows (scene->chart->index, painter->projection.range,
                                          MAX_ARROWS, &found);
  for (gsize i = 0; i < found.len; i++)
    paint_arrow (painter, sl_vector_at (&found, gsize, i), FALSE);
  for (gsize i = 0; selected != NULL && i < MIN (selected->len, MAX_ARROWS); i++)
    paint_arrow (painter, sl_vector_at (selected, gsize, i), selected->len <= MAX_BOLD_ARROWS);
  if (!complete)
    paint_notice (painter);
}
