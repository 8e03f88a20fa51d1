#include "chart/sl-scene-private.h"

/* A counter as a step area. Where a column holds several values, a darker band spans them. */

#define PADDING 5
#define LINE_WIDTH 1.5
#define DOT_RADIUS 4

typedef struct
{
  double bottom_value;
  double top_value;
  double bottom;
  double height;
} Scale;

void
sl_counter_get_scale (SlCounter *counter, double *bottom, double *top)
{
  *bottom = MIN (sl_counter_get_min (counter), 0);
  *top = MAX (sl_counter_get_max (counter), 0);
  if (*top == *bottom)
    *top = 1;
}

static double
locate_value (const Scale *scale, double value)
{
  /* Halving first keeps the widest range of doubles from overflowing. */
  double range = MAX (scale->top_value / 2 - scale->bottom_value / 2, G_MINDOUBLE);

  return scale->bottom - (value / 2 - scale->bottom_value / 2) / range * scale->height;
}

static void
paint_selected_sample (SlPainter *painter, const Scale *scale, SlCounter *counter)
{
  const SlScene *scene = painter->scene;
  gsize count;
  const SlSample *sample = &sl_counter_get_samples (counter, &count)[scene->selection.sample];
  double x = sl_scene_locate_time (scene, sample->time);

  if (x < painter->plot.x || x > painter->plot.x + painter->plot.width || isnan (sample->value))
    return;
  cairo_arc (painter->canvas->cr, x, locate_value (scale, sample->value), DOT_RADIUS, 0, 2 * G_PI);
  sl_canvas_set_color (painter->canvas, scene->theme->text);
  cairo_fill (painter->canvas->cr);
}

void
sl_paint_counter (SlPainter *painter, const SlTrack *track, double y)
{
  SlCounter *counter = SL_COUNTER (track->lane);
  int count = painter->projection.n_columns;
  g_autofree SlValueColumn *columns = g_new (SlValueColumn, count);
  g_autofree double *tops = g_new (double, count);
  g_autofree double *bottoms = g_new (double, count);
  SlColor color = painter->scene->theme->counter;
  Scale scale = { .bottom = y + track->height - PADDING + 1,
                  .height = track->height - 2 * PADDING };

  sl_counter_get_scale (counter, &scale.bottom_value, &scale.top_value);
  sl_trace_index_sample_counter (painter->scene->chart->index, counter, &painter->projection,
                                 columns);

  for (int x = 0; x < count; x++)
    {
      gboolean is_gap = columns[x].low > columns[x].high;

      tops[x] = locate_value (&scale, is_gap ? 0 : MAX (columns[x].high, 0));
      bottoms[x] = locate_value (&scale, is_gap ? 0 : MIN (columns[x].low, 0));
    }
  sl_canvas_fill_between (painter->canvas, painter->plot.x, tops, bottoms, count,
                          sl_color_with_alpha (color, 0.3));

  for (int x = 0; x < count; x++)
    if (columns[x].low <= columns[x].high)
      {
        tops[x] = locate_value (&scale, columns[x].high) - LINE_WIDTH / 2;
        bottoms[x] = locate_value (&scale, columns[x].low) + LINE_WIDTH / 2;
      }
  sl_canvas_fill_between (painter->canvas, painter->plot.x, tops, bottoms, count, color);

  if (painter->scene->selection.counter == counter)
    paint_selected_sample (painter, &scale, counter);
}
