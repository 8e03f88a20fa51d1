#include "chart/sl-scene-private.h"

/* Paints a scene's background and overlays, and hands each visible track to its painter. */

/* More lines than this across the chart would hide it. */
#define MAX_WIDE_INSTANTS 64

/* A frame must not cost by the size of the trace. */
#define MAX_RELATED 5000

static void
paint_background (SlPainter *painter, const SlRuler *ruler)
{
  const SlScene *scene = painter->scene;
  SlBox plot = painter->plot;
  int n_columns = painter->projection.n_columns;

  sl_canvas_fill (painter->canvas,
                  (SlBox){ scene->box.x, plot.y, plot.x - scene->box.x, plot.height },
                  scene->theme->names);
  for (int i = 0; i < n_columns; i++)
    painter->colors[i] = scene->theme->background;
  for (guint tick = 0; tick < ruler->n_ticks; tick++)
    {
      int column = (int) (sl_ruler_locate (ruler, tick) * n_columns + 0.5);

      for (int i = column; i < MIN (column + lround (painter->scale), n_columns); i++)
        painter->colors[i] = scene->theme->grid;
    }
  sl_canvas_fill_columns (painter->canvas, plot, painter->colors, n_columns);
}

static void
paint_track (SlPainter *painter, const SlTrack *track, double y)
{
  const SlScene *scene = painter->scene;
  SlCanvas *canvas = painter->canvas;

  painter->track = track;
  if (track->kind == SL_LANE_GROUP)
    sl_canvas_fill (canvas, (SlBox){ scene->box.x, y, scene->box.width, track->height },
                    scene->theme->heading);
  else
    sl_canvas_fill (canvas, (SlBox){ painter->plot.x - 1, y, 1, track->height },
                    scene->theme->line);
  if (!sl_track_is_strip (track))
    {
      sl_canvas_fill (canvas, (SlBox){ scene->box.x, y + track->height - 1, scene->box.width, 1 },
                      scene->theme->line);
      sl_paint_name (painter, track, y);
    }
  if (track->kind == SL_LANE_COUNTER)
    sl_paint_counter (painter, track, y);
  else if (track->thread != NULL || track->merged_row != NULL)
    sl_paint_rows (painter, track, y);
}

static void
paint_tracks (SlPainter *painter, double top, double height, double scroll)
{
  const SlScene *scene = painter->scene;
  const SlLayout *layout = &scene->chart->layout;
  SlBox *visible = &painter->canvas->visible;
  double offset = scene->box.y - scroll;

  sl_canvas_clip (painter->canvas, (SlBox){ scene->box.x, top, scene->box.width, height });
  if (visible->height <= 0)
    return;
  for (guint i = sl_layout_find (layout, visible->y - offset);
       i < layout->n_tracks && layout->tracks[i].top + offset < visible->y + visible->height; i++)
    paint_track (painter, &layout->tracks[i], layout->tracks[i].top + offset);
}

/* Narrows @box to the tracks of the process that @item is in. */
static gboolean
locate_process (const SlScene *scene, SlItem item, SlBox *box)
{
  const SlLayout *layout = &scene->chart->layout;
  const SlTrack *first =
      sl_layout_get_track (layout, SL_LANE (sl_trace_get_thread_of (scene->chart->trace, item)));
  const SlTrack *last = first;

  if (first == NULL || first->flags & SL_TRACK_PINNED)
    return FALSE;
  while (first->kind != SL_LANE_GROUP && sl_scene_locate_track (scene, first) > box->y)
    first--;
  while (last + 1 < layout->tracks + layout->n_tracks && last[1].kind != SL_LANE_GROUP &&
         sl_scene_locate_track (scene, last) < box->y + box->height)
    last++;
  box->y = sl_scene_locate_track (scene, first);
  box->height = sl_scene_locate_track (scene, last) + last->height - box->y;
  return TRUE;
}

static void
paint_wide_instants (SlPainter *painter)
{
  const SlScene *scene = painter->scene;
  SlTrace *trace = scene->chart->trace;
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlRange range = painter->projection.range;
  gsize count;
  const SlItem *items = sl_trace_get_wide_instants (trace, &count);
  gsize first = sl_items_count_before (spans, items, count, range.start);

  if (first + MAX_WIDE_INSTANTS < count &&
      spans[items[first + MAX_WIDE_INSTANTS]].start <= range.end)
    return;
  for (gsize i = first; i < count && spans[items[i]].start <= range.end; i++)
    {
      const SlSpan *span = &spans[items[i]];
      SlBox line = { sl_scene_locate_time (scene, span->start), scene->box.y, 1,
                     MIN (scene->box.height, scene->chart->layout.height - scene->scroll) };

      if (sl_item_set_has (sl_summary_get_included (scene->chart->summary), items[i]) &&
          (sl_trace_get_traits (trace, span->traits)->scope == SL_REACH_GLOBAL ||
           locate_process (scene, items[i], &line)))
        sl_canvas_fill (painter->canvas, line, sl_color_with_alpha (scene->theme->text, 0.3));
    }
}

static void
paint_frame (SlCanvas *canvas, SlBox box, double width, SlColor color)
{
  sl_canvas_fill (canvas, (SlBox){ box.x, box.y, box.width, width }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x, box.y + box.height - width, box.width, width }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x, box.y, width, box.height }, color);
  sl_canvas_fill (canvas, (SlBox){ box.x + box.width - width, box.y, width, box.height }, color);
}

static void
frame_item (SlPainter *painter, SlItem item, double least_margin, SlColor color)
{
  const SlScene *scene = painter->scene;
  SlBox plot = painter->plot;
  double frozen = sl_scene_get_frozen_height (scene);
  const SlTrack *track = sl_layout_get_track (
      &scene->chart->layout, SL_LANE (sl_trace_get_thread_of (scene->chart->trace, item)));
  double left;
  double right;
  SlBox box;

  if (!sl_scene_locate_item (scene, item, &box) ||
      (track->top >= frozen && box.y + box.height < plot.y + frozen))
    return;
  left = MAX (box.x - (box.width < 4 ? least_margin : 1), plot.x - 4);
  right = MIN (box.x + box.width + (box.width < 4 ? least_margin + 1 : 1), plot.x + plot.width + 4);
  if (left < right)
    paint_frame (painter->canvas, (SlBox){ left, box.y - 1, right - left, box.height + 2 }, 2,
                 color);
}

static void
paint_selection (SlPainter *painter)
{
  const SlScene *scene = painter->scene;

  for (guint i = 0; scene->related != NULL && i < MIN (scene->related->len, MAX_RELATED); i++)
    frame_item (painter, g_array_index (scene->related, SlItem, i), 1, scene->theme->accent);
  frame_item (painter, scene->selection.item, 4, scene->theme->text);
}

void
sl_scene_paint (const SlScene *scene, const SlRuler *ruler, SlCanvas *canvas)
{
  double frozen = sl_scene_get_frozen_height (scene);
  g_auto (SlPainter) painter;

  sl_painter_init (&painter, scene, canvas, canvas->scale);
  sl_canvas_clip (canvas, scene->box);
  paint_background (&painter, ruler);
  paint_tracks (&painter, scene->box.y, frozen, 0);
  paint_tracks (&painter, scene->box.y + frozen, scene->box.height - frozen, scene->scroll);

  sl_canvas_clip (canvas, scene->box);
  if (frozen > 0)
    sl_canvas_fill (canvas, (SlBox){ scene->box.x, scene->box.y + frozen - 1, scene->box.width, 1 },
                    scene->theme->dim_text);
  sl_canvas_clip (canvas, painter.plot);
  paint_wide_instants (&painter);
  sl_paint_flows (&painter);
  if (scene->selection.item != SL_NO_ITEM)
    paint_selection (&painter);
  sl_canvas_unclip (canvas);
}
