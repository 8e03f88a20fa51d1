#include <glib/gi18n.h>
#include <png.h>

#include "base/sl-error.h"
#include "export/sl-picture-private.h"

/* The figure is painted and written a strip at a time, so its height is not bound by Cairo's. */

#define STRIP_HEIGHT 256
#define POINTS_PER_METRE (72 / 0.0254)
#define COMPRESSION_LEVEL 3

static void
on_write (png_structp png, png_bytep bytes, size_t length)
{
  if (!sl_picture_writer_put (png_get_io_ptr (png), bytes, length))
    png_longjmp (png, 1);
}

static void
on_flush (png_structp png)
{
}

static void
on_error (png_structp png, png_const_charp message)
{
  SlPictureWriter *writer = png_get_error_ptr (png);

  if (writer->error == NULL)
    g_set_error (&writer->error, SL_ERROR, SL_ERROR_INVALID, _ ("Could not draw the picture: %s"),
                 message);
  png_longjmp (png, 1);
}

static void
write_header (png_structp png,
              png_infop info,
              const SlPictureOptions *options,
              int width,
              int height)
{
  png_uint_32 density = (png_uint_32) lround (
      POINTS_PER_METRE / sl_picture_get_points_per_pixel (options) * options->scale);
  png_text texts[] = {
    { PNG_TEXT_COMPRESSION_NONE, (char *) "Software",
      .text = (char *) "Spanlane " PACKAGE_VERSION },
    { PNG_ITXT_COMPRESSION_NONE, (char *) "Title", .text = (char *) options->figure.title },
  };

  png_set_user_limits (png, SL_PICTURE_MAX_WIDTH, SL_PICTURE_MAX_HEIGHT);
  png_set_IHDR (png, info, (png_uint_32) width, (png_uint_32) height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, density, density, PNG_RESOLUTION_METER);
  png_set_text (png, info, texts, options->figure.title != NULL ? 2 : 1);

  /* Most lines repeat the one above, so trying the other filters only costs time. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_write_info (png, info);
  png_set_filler (png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr (png);
}

static void
write_strips (png_structp png, SlPictureWriter *writer, cairo_surface_t *strip, int height)
{
  double scale = writer->options->scale;

  for (int top = 0; top < height; top += STRIP_HEIGHT)
    {
      cairo_t *cr = cairo_create (strip);

      cairo_translate (cr, 0, -top);
      cairo_scale (cr, scale, scale);
      sl_figure_paint (writer->figure, cr, scale);
      cairo_destroy (cr);
      cairo_surface_flush (strip);
      for (int y = 0; y < MIN (STRIP_HEIGHT, height - top); y++)
        png_write_row (png, cairo_image_surface_get_data (strip) +
                                (gsize) y * (gsize) cairo_image_surface_get_stride (strip));
      sl_job_set_progress (writer->job, (double) top / height);
    }
}

static void
write_or_jump (png_structp png, png_infop info, SlPictureWriter *writer, cairo_surface_t *strip)
{
  int height = (int) lround (sl_figure_get_height (writer->figure) * writer->options->scale);

  png_set_write_fn (png, writer, on_write, on_flush);
  write_header (png, info, writer->options, cairo_image_surface_get_width (strip), height);
  write_strips (png, writer, strip, height);
  png_write_end (png, info);
}

void
sl_picture_write_png (SlPictureWriter *writer)
{
  const SlPictureOptions *options = writer->options;
  cairo_surface_t *strip = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) lround (options->figure.width * options->scale), STRIP_HEIGHT);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, writer, on_error, NULL);
  png_infop info = png_create_info_struct (png);

  if (setjmp (png_jmpbuf (png)) == 0)
    write_or_jump (png, info, writer, strip);
  png_destroy_write_struct (&png, &info);
  cairo_surface_destroy (strip);
}
