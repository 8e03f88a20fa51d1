#pragma once

#include "export/sl-picture.h"

typedef struct
{
  const SlFigure *figure;
  const SlPictureOptions *options;
  SlPictureSink sink;
  gpointer data;
  SlJob *job;
  GError *error; /* the first; nothing is written after it */
} SlPictureWriter;

gboolean sl_picture_writer_put (SlPictureWriter *writer, const void *bytes, gsize length);
void sl_picture_write_png (SlPictureWriter *writer);

/* PDF readers refuse a page that is longer. */
#define SL_MAX_PAGE_POINTS 14400

double sl_picture_get_points_per_pixel (const SlPictureOptions *options);
