#pragma once

#include "chart/sl-canvas.h"
#include "chart/sl-viewport.h"

/* Round steps across a view. Where whole times would make long labels, as at epoch times, the
 * labels count from an origin. */
typedef struct
{
  SlViewport viewport;
  SlUnit unit;
  gint64 origin;
  gint64 step;
  SlTimeSum first; /* the first tick in view, from the origin */
  guint n_ticks;
} SlRuler;

/* @zero is where the trace starts, which makes a better origin than most. */
SlRuler sl_ruler_new (const SlViewport *viewport, SlAxis axis, gint64 zero, double width);

/* Positions are fractions of the width. */
double sl_ruler_locate (const SlRuler *ruler, guint tick);
char *sl_ruler_dup_label (const SlRuler *ruler, guint tick);

/* "Time (cycles)", with the origin if there is one. */
char *sl_ruler_dup_title (const SlRuler *ruler);

/* Labels in @box, with ticks along its bottom or top edge. Labels may reach @overhang beyond it. */
void sl_ruler_paint (const SlRuler *ruler,
                     SlCanvas *canvas,
                     const SlTheme *theme,
                     SlBox box,
                     gboolean ticks_on_top,
                     double overhang);
