#pragma once

#include "model/sl-trace.h"

/* The stretch of time in view. Only distances from the origin are doubles, so a nanosecond stays
 * sharp at epoch times. */
typedef struct
{
  gint64 origin;
  double shift; /* from 0 to 1: the view starts this far after the origin */
  double length;
} SlViewport;

SlViewport sl_viewport_for_range (SlRange range);

/* The same stretch of time on another axis. */
SlViewport sl_viewport_convert (const SlViewport *viewport, SlAxis from, SlAxis to);

/* The whole ticks that the view touches. */
SlRange sl_viewport_get_range (const SlViewport *viewport);

/* Positions are fractions of the view's width. */
static inline double
sl_viewport_locate (const SlViewport *viewport, gint64 time)
{
  return ((double) ((SlTimeSum) time - viewport->origin) - viewport->shift) / viewport->length;
}

gint64 sl_viewport_get_time (const SlViewport *viewport, double position);

/* Each keeps the view within @limits, and at least a few nanoseconds or cycles long. A @factor
 * above 1 zooms in, and the time at @position stays there. */
void sl_viewport_clamp (SlViewport *viewport, SlRange limits, SlAxis axis);

void sl_viewport_zoom (SlViewport *viewport,
                       double factor,
                       double position,
                       SlRange limits,
                       SlAxis axis);

/* Maps the times of one trace to pixel columns. */
typedef struct
{
  gint64 origin;
  double shift;
  double columns_per_tick;
  int n_columns;
  SlRange range;
} SlProjection;

SlProjection sl_projection_new (const SlViewport *viewport, SlRange trace_range, int n_columns);

static inline double
sl_project (const SlProjection *projection, gint64 time)
{
  return ((double) (time - projection->origin) - projection->shift) * projection->columns_per_tick;
}
