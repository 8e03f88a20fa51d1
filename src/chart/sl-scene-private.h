#pragma once

#include "chart/sl-scene.h"

/* One painting or hit test of a scene. */
typedef struct
{
  const SlScene *scene;
  SlCanvas *canvas;
  const SlTrack *track; /* the one being painted */
  double scale;
  SlBox plot; /* on whole device pixels */
  SlProjection projection;
  SlSamples samples;
  SlSamples highlighted;
  SlColor *colors;
  GString *label;
} SlPainter;

void sl_painter_init (SlPainter *painter, const SlScene *scene, SlCanvas *canvas, double scale);
void sl_painter_clear (SlPainter *painter);

/* Refills the samples, and the highlighted ones if the chart has any. */
void sl_painter_sample_row (SlPainter *painter, const SlTrack *track, guint row);

/* Each paints a track whose top is at @y. */
void sl_paint_name (SlPainter *painter, const SlTrack *track, double y);
void sl_paint_rows (SlPainter *painter, const SlTrack *track, double y);
void sl_paint_counter (SlPainter *painter, const SlTrack *track, double y);
void sl_paint_flows (SlPainter *painter);

/* The values at the bottom and top of a counter's track. */
void sl_counter_get_scale (SlCounter *counter, double *bottom, double *top);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlPainter, sl_painter_clear)
