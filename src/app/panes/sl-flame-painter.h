#pragma once

#include "analysis/sl-flame.h"
#include "chart/sl-canvas.h"
#include "chart/sl-palette.h"

#define SL_FLAME_ROW_HEIGHT 20

/* Everything that decides what a flame graph looks like. */
typedef struct
{
  const SlFlame *flame;
  const SlPalette *palette;
  const SlTheme *theme;
  const SlFlameNode *zoomed; /* fills the width */
  const SlFlameNode *marked; /* outlined; may be NULL */
  double width;
  double height;
  double scroll;
} SlFlameScene;

void sl_flame_scene_paint (const SlFlameScene *scene, SlCanvas *canvas);

/* The node at a point, or NULL. */
const SlFlameNode *sl_flame_scene_hit (const SlFlameScene *scene, double x, double y);

/* The number of rows that have a box wide enough to see. */
guint sl_flame_scene_count_rows (const SlFlameScene *scene);

/* A printable name for any node, the root too. */
char *sl_flame_dup_caption (const SlFlame *flame, const SlFlameNode *node);
