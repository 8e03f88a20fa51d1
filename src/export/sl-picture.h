#pragma once

#include "base/sl-job.h"
#include "chart/sl-figure.h"

/* Writes a chart's figure as PNG, SVG or PDF. The size of the file follows the picture, not the
 * number of events. */

typedef enum
{
  SL_PICTURE_PNG,
  SL_PICTURE_SVG,
  SL_PICTURE_PDF,
} SlPictureFormat;

/* In device pixels. */
#define SL_PICTURE_MAX_WIDTH 32000
#define SL_PICTURE_MAX_HEIGHT 1000000
#define SL_PICTURE_MAX_PIXELS 4e9

#define SL_PICTURE_MIN_SCALE 0.25
#define SL_PICTURE_MAX_SCALE 8.0

typedef struct
{
  SlPictureFormat format;
  SlFigureOptions figure;
  double
      scale; /* device pixels for each logical one; in SVG and PDF, the fineness of the columns */
  double points_per_pixel; /* of a figure for print; else 0 */
} SlPictureOptions;

#define SL_PICTURE_OPTIONS_DEFAULT                                                                 \
  ((SlPictureOptions){ SL_PICTURE_PNG, SL_FIGURE_OPTIONS_DEFAULT, 1, 0 })

typedef gboolean (*SlPictureSink) (gpointer data, const void *bytes, gsize length, GError **error);

/* FALSE if @path has none of the three extensions. */
gboolean sl_picture_format_from_path (const char *path, SlPictureFormat *format);
const char *sl_picture_format_get_extension (SlPictureFormat format);

/* Reads "8.5cm" or "24cmx13.5cm", and "7pt". Each gives points; a height that is left open is 0. */
gboolean sl_picture_parse_size (const char *text, double *width, double *height);
gboolean sl_picture_parse_font_size (const char *text, double *points);

/* Makes it a figure for print, at 300 dots to the inch times its scale. All sizes are in points.
 * With no @width it keeps its pixels, and with no @font_size text has 8 points. */
gboolean sl_picture_options_set_print (SlPictureOptions *options,
                                       double width,
                                       double height,
                                       double font_size,
                                       GError **error);

/* FALSE, with the remedy, if @figure, which was made with @options, is too large. */
gboolean sl_picture_check_size (const SlFigure *figure,
                                const SlPictureOptions *options,
                                GError **error);

/* @figure must have been made with @options. */
gboolean sl_picture_write (const SlFigure *figure,
                           const SlPictureOptions *options,
                           SlPictureSink sink,
                           gpointer data,
                           SlJob *job,
                           GError **error);

/* Replaces the file at @path whole, or not at all. */
gboolean sl_picture_save (const SlFigure *figure,
                          const SlPictureOptions *options,
                          const char *path,
                          SlJob *job,
                          GError **error);
