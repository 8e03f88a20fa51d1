#pragma once

#include "chart/sl-scene.h"

/* A chart as a picture of its own: title, rulers, every track, axis titles and legend. */

#define SL_LEGEND_ALL G_MAXUINT

typedef struct
{
  const char *title; /* NULL or empty for none */
  double width;      /* in logical pixels; the height follows from the tracks */
  SlRange range;     /* see sl_figure_choose_range() */
  guint n_legend_names;
  gboolean dark;
  gboolean shows_flows;
} SlFigureOptions;

#define SL_FIGURE_MIN_WIDTH 400
#define SL_FIGURE_OPTIONS_DEFAULT                                                                  \
  ((SlFigureOptions){ .width = 1600, .range = SL_RANGE_ALL, .n_legend_names = 15 })

typedef struct _SlFigure SlFigure;

/* @wanted, clipped to the trace. SL_RANGE_ALL stands for its main range. */
SlRange sl_figure_choose_range (SlTrace *trace, SlRange wanted);

/* It holds fonts, so it stays on the thread that made it. */
SlFigure *sl_figure_new (SlChart *chart, const SlFigureOptions *options);
void sl_figure_free (SlFigure *figure);
double sl_figure_get_height (const SlFigure *figure);

/* Paints as much as @cr's surface shows, so a tall figure can be painted in strips. */
void sl_figure_paint (const SlFigure *figure, cairo_t *cr, double scale);

/* "MLIR Trace Timeline" for an AI Engine trace, else the file's name. */
char *sl_figure_dup_default_title (SlTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFigure, sl_figure_free)
