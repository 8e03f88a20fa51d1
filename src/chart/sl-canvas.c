#include "chart/sl-canvas.h"

#include <string.h>

typedef struct
{
  int left, top, right, bottom;
} Area;

static inline SlColor *
pixel_at (const SlCanvas *self, int x, int y)
{
  return self->pixels + (gsize) (y + self->origin_y) * self->stride + (x + self->origin_x);
}

static Area
get_area (const SlCanvas *self, SlBox box)
{
  return (Area){ MAX (sl_canvas_snap (self, box.x), self->left),
                 MAX (sl_canvas_snap (self, box.y), self->top),
                 MIN (sl_canvas_snap (self, box.x + box.width), self->right),
                 MIN (sl_canvas_snap (self, box.y + box.height), self->bottom) };
}

static gboolean
is_empty (Area area)
{
  return area.left >= area.right || area.top >= area.bottom;
}

static void
add_rectangle (SlCanvas *self, Area area)
{
  cairo_rectangle (self->cr, area.left / self->scale, area.top / self->scale,
                   (area.right - area.left) / self->scale, (area.bottom - area.top) / self->scale);
}

static void
set_clip (SlCanvas *self, Area area)
{
  area.right = MAX (area.right, area.left);
  area.bottom = MAX (area.bottom, area.top);
  self->left = area.left;
  self->top = area.top;
  self->right = area.right;
  self->bottom = area.bottom;
  self->visible =
      (SlBox){ area.left / self->scale, area.top / self->scale,
               (area.right - area.left) / self->scale, (area.bottom - area.top) / self->scale };
}

static void
adopt_image (SlCanvas *self, cairo_surface_t *image)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (self->cr, &matrix);
  cairo_surface_flush (image);
  self->pixels = (SlColor *) (void *) cairo_image_surface_get_data (image);
  self->stride = (gsize) cairo_image_surface_get_stride (image) / sizeof (SlColor);
  self->scale = matrix.xx;
  self->origin_x = (int) lround (matrix.x0);
  self->origin_y = (int) lround (matrix.y0);
  self->surface = (SlBox){ -self->origin_x / self->scale, -self->origin_y / self->scale,
                           cairo_image_surface_get_width (image) / self->scale,
                           cairo_image_surface_get_height (image) / self->scale };
}

void
sl_canvas_begin (SlCanvas *self, cairo_t *cr, SlFonts *fonts, double scale)
{
  cairo_surface_t *target = cairo_get_group_target (cr);
  double right;
  double bottom;

  *self = (SlCanvas){ .cr = cr, .fonts = fonts, .scale = scale };
  cairo_clip_extents (cr, &self->surface.x, &self->surface.y, &right, &bottom);
  self->surface.width = right - self->surface.x;
  self->surface.height = bottom - self->surface.y;
  if (cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE)
    adopt_image (self, target);
  cairo_save (cr);
  sl_canvas_unclip (self);
}

void
sl_canvas_end (SlCanvas *self)
{
  cairo_restore (self->cr);
  if (self->pixels != NULL)
    cairo_surface_mark_dirty (cairo_get_group_target (self->cr));
}

void
sl_canvas_unclip (SlCanvas *self)
{
  cairo_restore (self->cr);
  cairo_save (self->cr);
  set_clip (self, (Area){ G_MININT / 2, G_MININT / 2, G_MAXINT / 2, G_MAXINT / 2 });
  set_clip (self, get_area (self, self->surface));
}

void
sl_canvas_clip (SlCanvas *self, SlBox box)
{
  sl_canvas_unclip (self);
  set_clip (self, get_area (self, box));
  add_rectangle (self, (Area){ self->left, self->top, self->right, self->bottom });
  cairo_clip (self->cr);
}

void
sl_canvas_set_color (SlCanvas *self, SlColor color)
{
  cairo_set_source_rgba (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, (color >> 24) / 255.0);
}

static void
repeat_first_line (SlCanvas *self, Area area)
{
  for (int y = area.top + 1; y < area.bottom; y++)
    memcpy (pixel_at (self, area.left, y), pixel_at (self, area.left, area.top),
            (gsize) (area.right - area.left) * sizeof (SlColor));
}

static void
fill_area (SlCanvas *self, Area area, SlColor color)
{
  gboolean copies = color >> 24 == 0xff && area.right - area.left > 8;

  if (is_empty (area) || color >> 24 == 0)
    return;
  if (self->pixels == NULL)
    {
      sl_canvas_set_color (self, color);
      add_rectangle (self, area);
      cairo_fill (self->cr);
      return;
    }
  for (int y = area.top; y < (copies ? area.top + 1 : area.bottom); y++)
    {
      SlColor *line = pixel_at (self, area.left, y);

      for (int x = 0; x < area.right - area.left; x++)
        line[x] = color >> 24 == 0xff ? color : sl_color_over (line[x], color);
    }
  if (copies)
    repeat_first_line (self, area);
}

void
sl_canvas_fill (SlCanvas *self, SlBox box, SlColor color)
{
  fill_area (self, get_area (self, box), color);
}

/* Sixteen strengths are enough for the eye, and let runs merge. */
static SlColor
coarsen (SlColor color)
{
  return color == 0 ? 0 : color | 0x0f000000;
}

void
sl_canvas_fill_columns (SlCanvas *self, SlBox box, const SlColor *colors, int n_columns)
{
  int first = sl_canvas_snap (self, box.x);
  Area area = get_area (self, box);
  SlColor *line;

  area.right = MIN (area.right, first + n_columns);
  if (is_empty (area))
    return;
  colors += area.left - first;
  n_columns = area.right - area.left;
  for (int x = 0, end = 1; self->pixels == NULL && x < n_columns; x = end++)
    {
      while (end < n_columns && coarsen (colors[end]) == coarsen (colors[x]))
        end++;
      fill_area (self, (Area){ area.left + x, area.top, area.left + end, area.bottom },
                 coarsen (colors[x]));
    }
  if (self->pixels == NULL)
    return;
  line = pixel_at (self, area.left, area.top);
  for (int x = 0; x < n_columns; x++)
    line[x] = sl_color_over (line[x], colors[x]);
  repeat_first_line (self, area);
}

void
sl_canvas_fill_between (SlCanvas *self,
                        double x,
                        const double *tops,
                        const double *bottoms,
                        int n_columns,
                        SlColor color)
{
  int first = sl_canvas_snap (self, x);

  for (int column = 0, end = 1; column < n_columns; column = end++)
    {
      Area area;

      while (end < n_columns && tops[end] == tops[column] && bottoms[end] == bottoms[column])
        end++;
      area = (Area){ MAX (first + column, self->left),
                     MAX (sl_canvas_snap (self, tops[column]), self->top),
                     MIN (first + end, self->right),
                     MIN (sl_canvas_snap (self, bottoms[column]), self->bottom) };
      if (self->pixels != NULL)
        fill_area (self, area, color);
      else if (!is_empty (area))
        add_rectangle (self, area);
    }
  sl_canvas_set_color (self, color);
  cairo_fill (self->cr);
}

static inline void
blend_pixel (SlCanvas *self, int x, int y, SlColor color, double coverage)
{
  if (x >= self->left && x < self->right && y >= self->top && y < self->bottom)
    *pixel_at (self, x, y) = sl_color_mix (*pixel_at (self, x, y), color,
                                           (guint) (coverage * (color >> 24) * (256 / 255.0)));
}

void
sl_canvas_fill_marker (SlCanvas *self, SlBox box, SlColor color)
{
  double middle = (box.x + box.width / 2) * self->scale;
  int top = sl_canvas_snap (self, box.y);
  int height = sl_canvas_snap (self, box.height);

  if (self->pixels == NULL)
    {
      cairo_move_to (self->cr, box.x, box.y);
      cairo_rel_line_to (self->cr, box.width, 0);
      cairo_rel_line_to (self->cr, -box.width / 2, box.height);
      sl_canvas_set_color (self, color);
      cairo_fill (self->cr);
      return;
    }
  for (int y = 0; y < height; y++)
    {
      double reach = box.width * self->scale / 2 * (height - y - 0.5) / height;

      for (int x = (int) floor (middle - reach); x < middle + reach; x++)
        blend_pixel (self, x, top + y, color,
                     MIN (x + 1, middle + reach) - MAX (x, middle - reach));
    }
}

/* Steps along the axis on which the line is longer, here called u. */
static void
plot_line (SlCanvas *self, gboolean steep, const double u[2], const double v[2], SlColor color)
{
  double slope = (v[1] - v[0]) / (u[1] - u[0]);
  double first = MAX (MIN (u[0], u[1]), steep ? self->top : self->left);
  double last = MIN (MAX (u[0], u[1]), steep ? self->bottom : self->right);
  double low = (steep ? self->left : self->top) - self->scale;
  double high = steep ? self->right : self->bottom;

  for (int step = (int) MIN (first, last); first < last && step < last; step++)
    {
      double edge = v[0] + slope * (step + 0.5 - u[0]) - self->scale / 2;

      if (edge < low || edge > high)
        continue;
      for (int across = (int) floor (edge); across < edge + self->scale; across++)
        blend_pixel (self, steep ? across : step, steep ? step : across, color,
                     MIN (across + 1, edge + self->scale) - MAX (across, edge));
    }
}

void
sl_canvas_draw_line (SlCanvas *self, double x0, double y0, double x1, double y1, SlColor color)
{
  const double x[] = { x0 * self->scale, x1 * self->scale };
  const double y[] = { y0 * self->scale, y1 * self->scale };
  gboolean steep = fabs (y1 - y0) > fabs (x1 - x0);

  if (self->pixels == NULL)
    {
      cairo_move_to (self->cr, x0, y0);
      cairo_line_to (self->cr, x1, y1);
      cairo_set_line_width (self->cr, 1);
      sl_canvas_set_color (self, color);
      cairo_stroke (self->cr);
    }
  else if (steep || x0 != x1)
    plot_line (self, steep, steep ? y : x, steep ? x : y, color);
}

static void
stamp_glyph (SlCanvas *self, const SlGlyph *glyph, int left, int top, SlColor color)
{
  int first = MAX (left, self->left);
  int count = MIN (left + glyph->width, self->right) - first;

  for (int y = MAX (top, self->top); count > 0 && y < MIN (top + glyph->height, self->bottom); y++)
    {
      const guint8 *coverage = &glyph->coverage[(y - top) * glyph->width + first - left];
      SlColor *line = pixel_at (self, first, y);

      for (int x = 0; x < count; x++)
        line[x] = sl_color_mix (line[x], color, coverage[x] + (coverage[x] >> 7));
    }
}

static void
stamp_text (SlCanvas *self, const char *text, double x, int baseline, SlTextStyle style)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);
      double pen = floor (x * self->scale);
      const SlGlyph *glyph = sl_fonts_get_glyph (
          self->fonts, style.font, character, self->scale,
          (guint) ((x * self->scale - pen) * SL_GLYPH_PHASES) % SL_GLYPH_PHASES);

      stamp_glyph (self, glyph, (int) pen + glyph->left, baseline + glyph->top, style.color);
      x += sl_fonts_get_advance (self->fonts, style.font, character);
    }
}

double
sl_canvas_draw_text (SlCanvas *self, SlBox box, const char *text, SlTextStyle style)
{
  int baseline =
      sl_canvas_snap (self, box.y + box.height / 2 + sl_fonts_get_drop (self->fonts, style.font));
  gboolean is_latin;
  double width =
      sl_fonts_fit (self->fonts, style.font, text, box.width,
                    style.ellipsize != PANGO_ELLIPSIZE_NONE ? style.ellipsize : PANGO_ELLIPSIZE_END,
                    &text, &is_latin);
  double x = sl_canvas_snap (self, box.x + (box.width - width) * style.align) / self->scale;

  if (width > 0 && is_latin && self->pixels != NULL)
    stamp_text (self, text, x, baseline, style);
  else if (width > 0)
    {
      cairo_move_to (self->cr, x, baseline / self->scale);
      sl_canvas_set_color (self, style.color);
      sl_fonts_show (self->fonts, style.font, text, self->cr);
      cairo_new_path (self->cr);
    }
  return width;
}
