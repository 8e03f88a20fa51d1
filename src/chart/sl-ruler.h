#pragma once

#include "chart/sl-canvas.h"
#include "chart/sl-viewport.h"

/* Round steps across a view. Where whole times would make long labels, as at epoch times, the
 * labels count from an origin. */
typedef struct
{
  SlViewport viewport; /* like all else here, on a plain axis */
  SlUnit unit;
  gint64 origin;
  gint64 step;
  SlTimeSum first; /* the first tick in view, from the origin */
  guint n_ticks;
  SlCalendar calendar;    /* of the origin if there is one, and else of the labels */
  guint n_months;         /* in a step, which is then no one length; and `first` counts months */
  gboolean counts_events; /* the trace is in capture order */
} SlRuler;

/* @zero is where the trace starts, which makes a better origin than most. */
SlRuler sl_ruler_new (const SlViewport *viewport, SlAxis axis, gint64 zero, double width);

/* The same for a trace, whose times the labels count from @labels_zero. */
SlRuler sl_ruler_for_trace (SlTrace *trace, SlViewport viewport, gint64 labels_zero, double width);

/* Positions are fractions of the width. */
double sl_ruler_locate (const SlRuler *ruler, guint tick);
char *sl_ruler_dup_label (const SlRuler *ruler, guint tick);

/* "Time (cycles)", and what the labels count from or leave out, which may be NULL. */
char *sl_ruler_dup_heading (const SlRuler *ruler);
char *sl_ruler_dup_context (const SlRuler *ruler);

/* Both in one line. */
char *sl_ruler_dup_title (const SlRuler *ruler);

/* Labels in @box, with ticks along its bottom or top edge. Labels may reach @overhang beyond it. */
void sl_ruler_paint (const SlRuler *ruler,
                     SlCanvas *canvas,
                     const SlTheme *theme,
                     SlBox box,
                     gboolean ticks_on_top,
                     double overhang);
