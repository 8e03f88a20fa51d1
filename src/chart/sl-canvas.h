#pragma once

#include <math.h>

#include "chart/sl-fonts.h"
#include "chart/sl-theme.h"

/* The few shapes that a chart is made of, on any cairo_t that is only scaled and moved.
 *
 * A Cairo fill costs microseconds, so on an image surface the shapes are written straight into the
 * pixels, which must be opaque by then. Elsewhere they become paths, with equal columns merged.
 * Cairo calls on `cr` may be mixed in. Coordinates are logical pixels and snap to device pixels. */

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} SlBox;

typedef struct
{
  cairo_t *cr;
  SlFonts *fonts;
  double scale;  /* device pixels, and so columns, for each logical one */
  SlBox visible; /* the clip, within the surface */

  SlColor *pixels; /* NULL unless the target is an image */
  gsize stride;
  int origin_x;
  int origin_y;
  SlBox surface;
  int left, top, right, bottom; /* the clip in device pixels */
} SlCanvas;

typedef struct
{
  SlFont font;
  SlColor color;
  double align; /* 0 for left to 1 for right */
  PangoEllipsizeMode ellipsize;
} SlTextStyle;

/* @scale sets the columns of a target that is not an image. */
void sl_canvas_begin (SlCanvas *canvas, cairo_t *cr, SlFonts *fonts, double scale);
void sl_canvas_end (SlCanvas *canvas);

/* Each replaces the previous clip. */
void sl_canvas_clip (SlCanvas *canvas, SlBox box);
void sl_canvas_unclip (SlCanvas *canvas);

void sl_canvas_set_color (SlCanvas *canvas, SlColor color);
void sl_canvas_fill (SlCanvas *canvas, SlBox box, SlColor color);

/* Fills each column of @box with its own colour. What lies behind must be alike from top to bottom.
 */
void sl_canvas_fill_columns (SlCanvas *canvas, SlBox box, const SlColor *colors, int n_columns);

/* Fills each column from @x on between its own top and bottom, if they are in that order. */
void sl_canvas_fill_between (SlCanvas *canvas,
                             double x,
                             const double *tops,
                             const double *bottoms,
                             int n_columns,
                             SlColor color);

/* A triangle that fills @box and points down. */
void sl_canvas_fill_marker (SlCanvas *canvas, SlBox box, SlColor color);
void sl_canvas_draw_line (SlCanvas *canvas,
                          double x0,
                          double y0,
                          double x1,
                          double y1,
                          SlColor color);

/* One line, shortened to fit @box and centred vertically. Returns its width, or 0 if it was left
 * out. */
double sl_canvas_draw_text (SlCanvas *canvas, SlBox box, const char *text, SlTextStyle style);

static inline int
sl_canvas_snap (const SlCanvas *canvas, double logical)
{
  return (int) floor (CLAMP (logical * canvas->scale, -1e9, 1e9) + 0.5);
}
