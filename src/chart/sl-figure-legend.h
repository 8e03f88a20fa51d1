#pragma once

#include "chart/sl-scene.h"

/* The names under a figure, in columns, each with its colour and its count. */
typedef struct
{
  GArray *entries; /* SlPaletteEntry */
  guint n_unlisted;
  guint n_rows;
  double column_width;
  double row_height;
} SlFigureLegend;

/* Takes the entries of one or two charts. With two, each label is listed once, without a count.
 * It lists fewer than @limit if they would overfill @room, whose height may be 0 for any. */
void sl_figure_legend_init (SlFigureLegend *legend,
                            GArray *entries,
                            GArray *more,
                            guint limit,
                            SlFonts *fonts,
                            SlBox room,
                            double row_height);
void sl_figure_legend_clear (SlFigureLegend *legend);
void sl_figure_legend_paint (const SlFigureLegend *legend,
                             SlCanvas *canvas,
                             const SlTheme *theme,
                             double x,
                             double y);
