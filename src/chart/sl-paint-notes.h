#pragma once

#include "chart/sl-notes.h"
#include "chart/sl-scene.h"

/* Notes are lines through the tracks, with tags in a band of rows just above the scene's box. */

#define SL_TAG_ROW_HEIGHT 20

typedef struct
{
  const SlNote *note;
  char *label;
  guint row; /* from the lowest */
  double left;
  double width;
} SlTag;

/* An SlTag for each worded note in view for which @max_rows have room. */
GArray *sl_scene_dup_tags (const SlScene *scene,
                           SlFonts *fonts,
                           const GArray *notes,
                           guint max_rows);
guint sl_tags_count_rows (const GArray *tags);
SlBox sl_scene_locate_tag (const SlScene *scene, const SlTag *tag);

/* Leaves the canvas unclipped. */
void sl_scene_paint_notes (const SlScene *scene,
                           const GArray *notes,
                           const GArray *tags,
                           SlCanvas *canvas);
