#pragma once

#include "chart/sl-chart.h"
#include "chart/sl-ruler.h"
#include "model/sl-selection.h"

/* Everything that decides what a chart's tracks look like. The widget and every export paint one,
 * and the pointer is tested against the same. */
typedef struct
{
  const SlChart *chart;
  const SlTheme *theme;
  SlViewport viewport;
  SlBox box; /* the names and the tracks */
  double name_width;
  double scroll;
  gboolean shows_expanders;
  gboolean shows_all_flows;
  gboolean wraps_names;
  gboolean hides_shares;
  const double *busy_shares; /* by thread; NULL for those of the whole trace */
  SlSelection selection;
  const SlVector *selected_flows; /* gsize; may be NULL */
  const GArray *related;          /* SlItem, to mark; may be NULL */
} SlScene;

typedef struct
{
  const SlTrack *track; /* NULL below the last */
  gboolean on_name;
  SlSelection selection;
} SlHit;

/* Paints within the scene's box, and leaves the canvas unclipped. */
void sl_scene_paint (const SlScene *scene, const SlRuler *ruler, SlCanvas *canvas);

/* What is painted at a point, or failing that within a few pixels, at @scale. */
SlHit sl_scene_hit (const SlScene *scene, double scale, double x, double y);

/* The part of the box right of the names. */
SlBox sl_scene_get_plot (const SlScene *scene);
double sl_scene_locate_time (const SlScene *scene, gint64 time);

/* Pinned tracks stay in place, but never take more than half of the height. */
double sl_scene_get_frozen_height (const SlScene *scene);
double sl_scene_locate_track (const SlScene *scene, const SlTrack *track);

/* Where an item is painted. It may lie far outside the box. FALSE if its lane is not shown. */
gboolean sl_scene_locate_item (const SlScene *scene, SlItem item, SlBox *box);

/* The width at which names need one line, and the height that one needs at the scene's width. */
double sl_scene_measure_names (const SlScene *scene, SlFonts *fonts);
double sl_scene_measure_name_height (const SlScene *scene, SlFonts *fonts, const SlTrack *track);

/* A width at which most names of lanes are whole, up to @limit. */
double sl_scene_suggest_name_width (const SlChart *chart, SlFonts *fonts, double limit);

/* The text on an item's bar, in @buffer if it must be made. */
const char *sl_scene_get_label (SlTrace *trace, const SlSpan *span, GString *buffer);
