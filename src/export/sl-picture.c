#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "export/sl-picture-private.h"
#include "io/sl-output.h"

static const char *const extensions[] = { ".png", ".svg", ".pdf" };

gboolean
sl_picture_format_from_path (const char *path, SlPictureFormat *format)
{
  const char *extension = strrchr (path, '.');

  for (SlPictureFormat i = 0; extension != NULL && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (extension, extensions[i]) == 0)
      {
        *format = i;
        return TRUE;
      }
  return FALSE;
}

const char *
sl_picture_format_get_extension (SlPictureFormat format)
{
  return extensions[format];
}

gboolean
sl_picture_writer_put (SlPictureWriter *self, const void *bytes, gsize length)
{
  return self->error == NULL && sl_job_check (self->job, &self->error) &&
         self->sink (self->data, bytes, length, &self->error);
}

/* Cairo hands over a few bytes at a time. */
typedef struct
{
  SlPictureWriter *writer;
  GString *pending;
} Buffer;

static gboolean
flush (Buffer *buffer)
{
  gboolean written =
      sl_picture_writer_put (buffer->writer, buffer->pending->str, buffer->pending->len);

  g_string_truncate (buffer->pending, 0);
  return written;
}

static cairo_status_t
take_bytes (void *data, const unsigned char *bytes, unsigned int length)
{
  Buffer *buffer = data;

  g_string_append_len (buffer->pending, (const char *) bytes, length);
  return buffer->pending->len < G_MAXUINT16 || flush (buffer) ? CAIRO_STATUS_SUCCESS
                                                              : CAIRO_STATUS_WRITE_ERROR;
}

static cairo_surface_t *
create_vector_surface (Buffer *buffer, double *units_per_pixel)
{
  const SlPictureOptions *options = buffer->writer->options;
  double width = options->figure.width;
  double height = sl_figure_get_height (buffer->writer->figure);
  g_autofree char *title =
      options->figure.title != NULL ? sl_printable (options->figure.title, -1) : NULL;
  cairo_surface_t *surface;

  if (options->format == SL_PICTURE_SVG)
    {
      gboolean is_for_print = options->points_per_pixel > 0;

      *units_per_pixel = is_for_print ? options->points_per_pixel : 1;
      surface = cairo_svg_surface_create_for_stream (take_bytes, buffer, width * *units_per_pixel,
                                                     height * *units_per_pixel);
      cairo_svg_surface_set_document_unit (surface,
                                           is_for_print ? CAIRO_SVG_UNIT_PT : CAIRO_SVG_UNIT_PX);
      return surface;
    }
  *units_per_pixel =
      MIN (sl_picture_get_points_per_pixel (options), SL_MAX_PAGE_POINTS / MAX (width, height));
  surface = cairo_pdf_surface_create_for_stream (take_bytes, buffer, width * *units_per_pixel,
                                                 height * *units_per_pixel);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Spanlane " PACKAGE_VERSION);
  if (title != NULL)
    cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, title);
  return surface;
}

static void
write_vector (SlPictureWriter *writer)
{
  g_autoptr (GString) pending = g_string_new (NULL);
  Buffer buffer = { writer, pending };
  double units_per_pixel;
  cairo_surface_t *surface = create_vector_surface (&buffer, &units_per_pixel);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_scale (cr, units_per_pixel, units_per_pixel);
  sl_figure_paint (writer->figure, cr, writer->options->scale);
  status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (flush (&buffer) && status != CAIRO_STATUS_SUCCESS)
    g_set_error (&writer->error, SL_ERROR, SL_ERROR_INVALID, _ ("Could not draw the picture: %s"),
                 cairo_status_to_string (status));
}

gboolean
sl_picture_write (const SlFigure *figure,
                  const SlPictureOptions *options,
                  SlPictureSink sink,
                  gpointer data,
                  SlJob *job,
                  GError **error)
{
  SlPictureWriter writer = { figure, options, sink, data, job, NULL };

  if (!sl_picture_check_size (figure, options, error))
    return FALSE;
  if (options->format == SL_PICTURE_PNG)
    sl_picture_write_png (&writer);
  else
    write_vector (&writer);
  if (writer.error == NULL)
    return TRUE;
  g_propagate_error (error, writer.error);
  return FALSE;
}

static gboolean
write_to_output (gpointer output, const void *bytes, gsize length, GError **error)
{
  return sl_output_write (output, bytes, length, error);
}

gboolean
sl_picture_save (const SlFigure *figure,
                 const SlPictureOptions *options,
                 const char *path,
                 SlJob *job,
                 GError **error)
{
  g_autoptr (SlOutput) output = sl_output_open (path, job, error);

  return output != NULL &&
         sl_picture_write (figure, options, write_to_output, output, job, error) &&
         sl_output_commit (output, error);
}
