#include <glib/gi18n.h>

#include "app/timeline/sl-timeline-private.h"
#include "app/view/sl-describe.h"

/* The ruler has two lines: above, its title or the measurements; below, the ticks. */

#define UPPER_HEIGHT 19
#define PADDING 6

static void
paint_tag (SlCanvas *canvas, SlBox plot, double middle, const char *text, SlColor color)
{
  double width = sl_fonts_measure (canvas->fonts, SL_FONT_BOLD, text) + 2 * PADDING;
  SlBox box = { MAX (MIN (middle - width / 2, plot.x + plot.width - width), plot.x), 1, width,
                UPPER_HEIGHT - 1 };

  sl_canvas_fill (canvas, box, color);
  sl_canvas_draw_text (canvas, box, text,
                       (SlTextStyle){ SL_FONT_BOLD, sl_color_for_text_on (color), .align = 0.5 });
}

static void
paint_range (const SlScene *scene, SlRange range, SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);
  SlColor accent = scene->theme->accent;
  double left = MAX (sl_scene_locate_time (scene, range.start), plot.x - 2);
  double right = MIN (sl_scene_locate_time (scene, range.end), plot.x + plot.width + 2);
  double bottom = plot.y + plot.height;
  g_autofree char *length = sl_describe_length (scene->chart->trace, range);

  if (left > right)
    return;
  sl_canvas_fill (canvas, (SlBox){ left, 0, right - left, bottom },
                  sl_color_with_alpha (accent, 0.12));
  sl_canvas_fill (canvas, (SlBox){ left, 0, 1, bottom }, accent);
  sl_canvas_fill (canvas, (SlBox){ right - 1, 0, 1, bottom }, accent);
  sl_canvas_fill (canvas, (SlBox){ left, UPPER_HEIGHT / 2.0, right - left, 1 }, accent);
  paint_tag (canvas, plot, (left + right) / 2, length, accent);
}

/* Each gap between markers shows its length, unless the range's own tag is there. */
static void
paint_markers (const SlScene *scene, const GArray *notes, SlRange range, SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);
  const SlNote *last = NULL;

  for (guint i = 0; i < notes->len; i++)
    {
      const SlNote *note = &g_array_index (notes, SlNote, i);
      gint64 time = note->time.start;
      gint64 before = last != NULL ? last->time.start : time;
      double x = CLAMP (sl_scene_locate_time (scene, time), plot.x - 20, plot.x + plot.width + 20);
      double left = MAX (sl_scene_locate_time (scene, before), plot.x) + PADDING;
      double room = MIN (x, plot.x + plot.width) - PADDING - left;
      g_autofree char *gap = sl_describe_length (scene->chart->trace, (SlRange){ before, time });

      if (!sl_note_is_marker (note))
        continue;
      last = note;
      sl_canvas_fill (canvas, (SlBox){ x, 0, 1, plot.y }, scene->theme->marker);
      sl_canvas_fill_marker (canvas, (SlBox){ x - 5, 0, 11, 10 }, scene->theme->marker);
      if ((range.start >= time || range.end <= before) &&
          sl_fonts_measure (canvas->fonts, SL_FONT_NORMAL, gap) <= room)
        sl_canvas_draw_text (canvas, (SlBox){ left, 1, room, UPPER_HEIGHT }, gap,
                             (SlTextStyle){ .color = scene->theme->marker, .align = 0.5 });
    }
}

/* The title goes over the names, with its context on a line of its own. */
static void
paint_title (const SlScene *scene, const SlRuler *ruler, SlCanvas *canvas)
{
  g_autofree char *heading = sl_ruler_dup_heading (ruler);
  g_autofree char *context = sl_ruler_dup_context (ruler);
  SlBox line = { 10, context != NULL ? 3 : UPPER_HEIGHT - 1, scene->name_width - 14, UPPER_HEIGHT };

  sl_canvas_draw_text (canvas, line, heading, (SlTextStyle){ .color = scene->theme->text });
  line.y += UPPER_HEIGHT - 2;
  if (context != NULL)
    sl_canvas_draw_text (canvas, line, context,
                         (SlTextStyle){ SL_FONT_SMALL, scene->theme->dim_text,
                                        .ellipsize = PANGO_ELLIPSIZE_MIDDLE });
}

static void
paint_ruler (const SlScene *scene, const SlRuler *ruler, double height, SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);

  sl_canvas_fill (canvas, (SlBox){ 0, 0, scene->box.width, plot.y }, scene->theme->names);
  sl_canvas_fill (canvas, (SlBox){ 0, plot.y - 1, scene->box.width, 1 }, scene->theme->line);
  if (height < plot.y)
    sl_canvas_fill (canvas, (SlBox){ 0, height - 1, scene->box.width, 1 }, scene->theme->line);
  paint_title (scene, ruler, canvas);
  sl_ruler_paint (ruler, canvas, scene->theme,
                  (SlBox){ plot.x, UPPER_HEIGHT - 1, plot.width, height - UPPER_HEIGHT }, FALSE, 0);
}

static void
paint_lane_move (SlTimeline *self, const SlScene *scene, SlCanvas *canvas)
{
  const SlTrack *track =
      self->lane != NULL ? sl_layout_get_track (&scene->chart->layout, self->lane) : NULL;
  double y;

  sl_canvas_clip (canvas, scene->box);
  if (track != NULL)
    sl_canvas_fill (
        canvas, (SlBox){ 0, sl_scene_locate_track (scene, track), scene->box.width, track->height },
        sl_color_with_alpha (scene->theme->accent, 0.2));
  if (sl_timeline_locate_drop (self, &y))
    sl_canvas_fill (canvas, (SlBox){ 0, y - 1, scene->box.width, 3 }, scene->theme->accent);
  sl_canvas_unclip (canvas);
}

void
sl_timeline_paint_overlay (SlTimeline *self,
                           const SlScene *scene,
                           const SlRuler *ruler,
                           SlCanvas *canvas)
{
  SlBox plot = sl_scene_get_plot (scene);
  SlRange range = sl_view_get_range (self->view);
  g_autoptr (GArray) tags = sl_timeline_dup_tags (self, scene);

  if (self->ruler_height > 0)
    paint_ruler (scene, ruler, self->ruler_height, canvas);
  sl_canvas_clip (canvas, (SlBox){ plot.x, 0, plot.width, plot.y + plot.height });
  paint_markers (scene, sl_view_get_notes (self->view), range, canvas);
  if (!sl_range_is_empty (range))
    paint_range (scene, range, canvas);
  sl_canvas_unclip (canvas);
  sl_scene_paint_notes (scene, sl_view_get_notes (self->view), tags, canvas);
  if (self->drag == SL_DRAG_MOVE_LANE && self->has_dragged)
    paint_lane_move (self, scene, canvas);
}
