#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "export/sl-picture-private.h"

/* How large a picture is, on a screen and on paper. */

#define POINTS_PER_SCREEN_PIXEL 0.75
#define POINTS_PER_DOT (72.0 / 300)
#define DEFAULT_FONT_POINTS 8
#define MIN_FONT_POINTS 3
#define MAX_FONT_POINTS 72

double
sl_picture_get_points_per_pixel (const SlPictureOptions *options)
{
  return options->points_per_pixel > 0 ? options->points_per_pixel : POINTS_PER_SCREEN_PIXEL;
}

/* 0 if there is no such unit. */
static double
get_points (const char *unit)
{
  static const struct
  {
    const char *name;
    double points;
  } units[] = { { "pt", 1 }, { "in", 72 }, { "cm", 72 / 2.54 }, { "mm", 7.2 / 2.54 } };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (unit, units[i].name) == 0)
      return units[i].points;
  return 0;
}

/* A length without a unit has that of @unit, which then gets this one's. */
static double
parse_length (char *text, const char **unit)
{
  char *rest;
  double number = g_ascii_strtod (g_strdelimit (g_strstrip (text), ",", '.'), &rest);

  if (*g_strchug (rest) != '\0')
    *unit = rest;
  return number * get_points (*unit);
}

gboolean
sl_picture_parse_size (const char *text, double *width, double *height)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) sides = g_regex_split_simple ("[xX×]", valid, 0, 0);
  guint count = g_strv_length (sides);
  const char *unit = "";

  if (count != 1 && count != 2)
    return FALSE;

  /* Whole points, as a PDF reader shows them. */
  *height = count == 2 ? round (parse_length (sides[1], &unit)) : 0;
  *width = round (parse_length (sides[0], &unit));
  return *width > 0 && *width <= SL_MAX_PAGE_POINTS &&
         (count == 1 || (*height > 0 && *height <= SL_MAX_PAGE_POINTS));
}

gboolean
sl_picture_parse_font_size (const char *text, double *points)
{
  g_autofree char *copy = g_strdup (text);
  const char *unit = "pt";

  *points = parse_length (copy, &unit);
  return *points >= MIN_FONT_POINTS && *points <= MAX_FONT_POINTS;
}

gboolean
sl_picture_options_set_print (SlPictureOptions *self,
                              double width,
                              double height,
                              double font_size,
                              GError **error)
{
  self->points_per_pixel = (font_size > 0 ? font_size : DEFAULT_FONT_POINTS) / SL_FONT_SIZE;
  self->scale *= self->points_per_pixel / (width > 0 ? POINTS_PER_DOT : POINTS_PER_SCREEN_PIXEL);
  self->figure.width =
      (width > 0 ? width : self->figure.width * POINTS_PER_SCREEN_PIXEL) / self->points_per_pixel;
  self->figure.height = height / self->points_per_pixel;
  self->figure.is_for_print = TRUE;
  if (self->figure.width >= SL_FIGURE_MIN_PRINT_WIDTH)
    return TRUE;
  g_set_error_literal (
      error, SL_ERROR, SL_ERROR_LIMIT,
      _ ("The picture is too narrow for its text. Choose a larger size or a smaller font"));
  return FALSE;
}

gboolean
sl_picture_check_size (const SlFigure *figure, const SlPictureOptions *options, GError **error)
{
  double width = options->figure.width * options->scale;
  double height = sl_figure_get_height (figure) * options->scale;
  g_autofree char *across = sl_format_count ((guint64) width);
  g_autofree char *down = sl_format_count ((guint64) height);

  if (options->figure.height > 0 && sl_figure_get_height (figure) > options->figure.height)
    g_set_error_literal (error, SL_ERROR, SL_ERROR_LIMIT,
                         _ ("The picture is too low for its text. Choose a larger size, a smaller "
                            "font or a shorter legend"));
  else if (options->points_per_pixel > 0 && options->format == SL_PICTURE_PDF &&
           sl_figure_get_height (figure) * options->points_per_pixel > SL_MAX_PAGE_POINTS)
    g_set_error_literal (error, SL_ERROR, SL_ERROR_LIMIT,
                         _ ("The page would be over 5 m long, which PDF does not allow. Choose "
                            "fewer lanes or a smaller font"));
  else if (width > SL_PICTURE_MAX_WIDTH || height > SL_PICTURE_MAX_HEIGHT ||
           width * height > SL_PICTURE_MAX_PIXELS)
    g_set_error (
        error, SL_ERROR, SL_ERROR_LIMIT,
        _ ("The picture would be %s × %s pixels, over the limit of 32,000 across, 1,000,000 "
           "down or 4 billion in all. Choose fewer lanes, or a smaller width or scale"),
        across, down);
  else
    return TRUE;
  return FALSE;
}
