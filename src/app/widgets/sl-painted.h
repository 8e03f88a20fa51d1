#pragma once

#include <adwaita.h>

#include "chart/sl-canvas.h"

/* For widgets that paint themselves with an SlCanvas. */

typedef void (*SlPaintFunc) (gpointer widget, SlCanvas *canvas, const SlTheme *theme);

/* Redraws @widget whenever the style turns light, dark or high contrast. */
void sl_painted_follow_style (GtkWidget *widget);

/* Lets @paint draw over the theme's background, at the screen's scale. */
void sl_painted_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, SlPaintFunc paint);

const SlTheme *sl_painted_get_theme (void);

/* The main thread's fonts. */
SlFonts *sl_painted_get_fonts (void);

/* Takes @surface, an ARGB32 image. */
GdkTexture *sl_painted_take_texture (cairo_surface_t *surface);
