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
} SlPictureOptions;

#define SL_PICTURE_OPTIONS_DEFAULT                                                                 \
  ((SlPictureOptions){ SL_PICTURE_PNG, SL_FIGURE_OPTIONS_DEFAULT, 1 })

typedef gboolean (*SlPictureSink) (gpointer data, const void *bytes, gsize length, GError **error);

/* FALSE if @path has none of the three extensions. */
gboolean sl_picture_format_from_path (const char *path, SlPictureFormat *format);
const char *sl_picture_format_get_extension (SlPictureFormat format);

/* FALSE, with the remedy, if a picture of this many device pixels is over the limits. */
gboolean sl_picture_check_size (double width, double height, GError **error);

gboolean sl_picture_write (SlChart *chart,
                           const SlPictureOptions *options,
                           SlPictureSink sink,
                           gpointer data,
                           SlJob *job,
                           GError **error);

/* Replaces the file at @path whole, or not at all. */
gboolean sl_picture_save (SlChart *chart,
                          const SlPictureOptions *options,
                          const char *path,
                          SlJob *job,
                          GError **error);
