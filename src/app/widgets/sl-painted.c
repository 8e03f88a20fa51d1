#include "app/widgets/sl-painted.h"

void
sl_painted_follow_style (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

const SlTheme *
sl_painted_get_theme (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return sl_theme_get (adw_style_manager_get_dark (style),
                       adw_style_manager_get_high_contrast (style));
}

SlFonts *
sl_painted_get_fonts (void)
{
  static SlFonts *fonts;

  if (fonts == NULL)
    fonts = sl_fonts_new ();
  return fonts;
}

GdkTexture *
sl_painted_take_texture (cairo_surface_t *surface)
{
  int height = cairo_image_surface_get_height (surface);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * (gsize) height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, bytes, stride);
}

/* Cairo would clear the pixels, which are about to be painted anyway. */
static cairo_surface_t *
create_uncleared_image (int width, int height)
{
  static const cairo_user_data_key_t key;
  int stride = cairo_format_stride_for_width (CAIRO_FORMAT_ARGB32, width);
  guchar *pixels = g_malloc_n ((gsize) height, (gsize) stride);
  cairo_surface_t *image =
      cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride);

  cairo_surface_set_user_data (image, &key, pixels, g_free);
  return image;
}

/* Takes @image. GTK's software renderer would convert each pixel of a texture to floats and back.
 */
static void
append_image (GtkWidget *widget, GtkSnapshot *snapshot, cairo_surface_t *image)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                               (float) gtk_widget_get_height (widget));
  int scale = gtk_widget_get_scale_factor (widget);

  if (GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget))))
    {
      cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

      cairo_scale (cr, 1.0 / scale, 1.0 / scale);
      cairo_set_source_surface (cr, image, 0, 0);
      cairo_paint (cr);
      cairo_destroy (cr);
      cairo_surface_destroy (image);
    }
  else
    {
      g_autoptr (GdkTexture) texture = sl_painted_take_texture (image);

      gtk_snapshot_append_texture (snapshot, texture, &bounds);
    }
}

void
sl_painted_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, SlPaintFunc paint)
{
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  const SlTheme *theme = sl_painted_get_theme ();
  cairo_surface_t *image;
  cairo_t *cr;
  SlCanvas canvas;

  if (width <= 0 || height <= 0)
    return;
  image = create_uncleared_image (width * scale, height * scale);
  cr = cairo_create (image);
  cairo_scale (cr, scale, scale);
  sl_canvas_begin (&canvas, cr, sl_painted_get_fonts (), scale);
  sl_canvas_fill (&canvas, canvas.visible, theme->background);
  paint (widget, &canvas, theme);
  sl_canvas_end (&canvas);
  cairo_destroy (cr);
  append_image (widget, snapshot, image);
}
