#include "chart/sl-paint-notes.h"

#define PADDING 5
#define GAP 3
#define MIN_TAG_WIDTH 40
#define OVERHANG 2

static void
tag_clear (gpointer data)
{
  g_free (((SlTag *) data)->label);
}

/* FALSE if it is out of view. */
static gboolean
locate_note (const SlScene *scene, const SlNote *note, double *left, double *right)
{
  SlBox plot = sl_scene_get_plot (scene);

  *left = MAX (sl_scene_locate_time (scene, note->time.start), plot.x - OVERHANG);
  *right = MIN (sl_scene_locate_time (scene, note->time.end), plot.x + plot.width + OVERHANG);
  return *left <= *right;
}

/* A tag starts at its line, or lies in the middle of its measurement. In a crowd it is cut short.
 */
static gboolean
place_tag (SlTag *tag, SlBox plot, double left, double right, double *free_from, guint max_rows)
{
  double end = plot.x + plot.width;
  guint freest = 0;

  tag->width = MIN (tag->width, plot.width);
  tag->left = right - left > tag->width ? (left + right - tag->width) / 2 : left;
  tag->left = CLAMP (tag->left, plot.x, end - tag->width);
  for (tag->row = 0; tag->row < max_rows && free_from[tag->row] > MIN (tag->left, left); tag->row++)
    freest = free_from[tag->row] < free_from[freest] ? tag->row : freest;
  if (tag->row == max_rows)
    {
      tag->row = freest;
      tag->width -= MAX (free_from[freest] - tag->left, 0);
      tag->left = MAX (tag->left, free_from[freest]);
      if (tag->width < MIN_TAG_WIDTH)
        return FALSE;
    }
  free_from[tag->row] = MAX (tag->left + tag->width + GAP, right);
  return TRUE;
}

GArray *
sl_scene_dup_tags (const SlScene *scene, SlFonts *fonts, const GArray *notes, guint max_rows)
{
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (SlTag));
  g_autofree double *free_from = g_new0 (double, max_rows);

  g_array_set_clear_func (tags, tag_clear);
  for (guint i = 0; max_rows > 0 && i < notes->len; i++)
    {
      SlTag tag = { .note = &g_array_index (notes, SlNote, i) };
      double left;
      double right;

      if (!sl_note_is_worded (tag.note) || !locate_note (scene, tag.note, &left, &right))
        continue;
      tag.label = sl_note_dup_label (tag.note, scene->chart->trace);
      tag.width = ceil (sl_fonts_measure (fonts, SL_FONT_NORMAL, tag.label)) + 2 * PADDING + 1;
      if (place_tag (&tag, sl_scene_get_plot (scene), left, right, free_from, max_rows))
        g_array_append_val (tags, tag);
      else
        tag_clear (&tag);
    }
  return tags;
}

guint
sl_tags_count_rows (const GArray *tags)
{
  guint count = 0;

  for (guint i = 0; i < tags->len; i++)
    count = MAX (count, g_array_index (tags, SlTag, i).row + 1);
  return count;
}

SlBox
sl_scene_locate_tag (const SlScene *scene, const SlTag *tag)
{
  return (SlBox){ tag->left, scene->box.y - (tag->row + 1) * SL_TAG_ROW_HEIGHT + 1, tag->width,
                  SL_TAG_ROW_HEIGHT - GAP };
}

/* From @top down to @bottom. */
static void
paint_lines (const SlScene *scene, const SlNote *note, double top, double bottom, SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);
  double last = plot.x + plot.width - 1;
  double ends[2];

  if (!locate_note (scene, note, &ends[0], &ends[1]))
    return;
  for (guint i = 0; i < (sl_note_is_marker (note) ? 1 : 2); i++)
    sl_canvas_fill (
        canvas,
        (SlBox){ ends[i] <= last + 1 ? MIN (ends[i], last) : ends[i], top, 1, bottom - top },
        scene->theme->marker);
}

static void
paint_stem (const SlScene *scene, const SlTag *tag, SlCanvas *canvas)
{
  SlBox box = sl_scene_locate_tag (scene, tag);
  double left;
  double right;

  locate_note (scene, tag->note, &left, &right);
  paint_lines (scene, tag->note, box.y, scene->box.y, canvas);
  sl_canvas_fill (canvas, (SlBox){ left, box.y + floor (box.height / 2), right - left, 1 },
                  scene->theme->marker);
}

static void
paint_tag (const SlScene *scene, const SlTag *tag, SlCanvas *canvas)
{
  SlBox box = sl_scene_locate_tag (scene, tag);

  sl_canvas_fill (canvas, box, scene->theme->marker);
  sl_canvas_draw_text (
      canvas, (SlBox){ box.x + PADDING, box.y, box.width - 2 * PADDING, box.height }, tag->label,
      (SlTextStyle){ .color = sl_color_for_text_on (scene->theme->marker) });
}

void
sl_scene_paint_notes (const SlScene *scene,
                      const GArray *notes,
                      const GArray *tags,
                      SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);

  sl_canvas_clip (canvas, (SlBox){ plot.x, 0, plot.width, plot.y + plot.height });
  for (guint i = 0; i < notes->len; i++)
    paint_lines (scene, &g_array_index (notes, SlNote, i), plot.y, plot.y + plot.height, canvas);
  for (guint i = 0; i < tags->len; i++)
    paint_stem (scene, &g_array_index (tags, SlTag, i), canvas);
  for (guint i = 0; i < tags->len; i++)
    paint_tag (scene, &g_array_index (tags, SlTag, i), canvas);
  sl_canvas_unclip (canvas);
}
