#include "chart/sl-scene-private.h"

/* The scene's geometry, and what lies under the pointer. */

#define MIN_BAR_WIDTH 5
#define HIT_REACH 4

SlBox
sl_scene_get_plot (const SlScene *self)
{
  return (SlBox){ self->box.x + self->name_width, self->box.y,
                  MAX (self->box.width - self->name_width, 1), self->box.height };
}

double
sl_scene_locate_time (const SlScene *self, gint64 time)
{
  SlBox plot = sl_scene_get_plot (self);

  return plot.x + sl_viewport_locate (&self->viewport, time) * plot.width;
}

double
sl_scene_get_frozen_height (const SlScene *self)
{
  return MIN (self->chart->layout.pinned_height, floor (self->box.height / 2));
}

double
sl_scene_locate_track (const SlScene *self, const SlTrack *track)
{
  return self->box.y + track->top -
         (track->top < sl_scene_get_frozen_height (self) ? 0 : self->scroll);
}

gboolean
sl_scene_locate_item (const SlScene *self, SlItem item, SlBox *box)
{
  const SlSpan *span = &sl_trace_get_spans (self->chart->trace)[item];
  SlThread *thread = sl_trace_get_thread_of (self->chart->trace, item);
  const SlTrack *track = sl_layout_get_track (&self->chart->layout, SL_LANE (thread));

  if (track == NULL)
    return FALSE;
  sl_layout_get_row (&self->chart->layout, track,
                     sl_rows_locate (sl_thread_get_rows (thread), item), &box->y, &box->height);
  box->y += self->box.y + track->top -
            (track->top + box->y < sl_scene_get_frozen_height (self) ? 0 : self->scroll);
  box->x = sl_scene_locate_time (self, span->start);
  box->width = sl_scene_locate_time (self, span->end) - box->x;
  return TRUE;
}

void
sl_painter_init (SlPainter *self, const SlScene *scene, SlCanvas *canvas, double scale)
{
  SlBox plot = sl_scene_get_plot (scene);
  double first = floor (plot.x * scale + 0.5);
  int n_columns = (int) MAX (floor ((plot.x + plot.width) * scale + 0.5) - first, 1);

  *self = (SlPainter){
    .scene = scene,
    .canvas = canvas,
    .scale = scale,
    .plot = { first / scale, plot.y, n_columns / scale, plot.height },
    .projection =
        sl_projection_new (&scene->viewport, sl_trace_get_range (scene->chart->trace), n_columns),
    .samples = { &self->projection, MAX (MIN_BAR_WIDTH * scale, 2),
                 .columns = g_new (SlPixelColumn, n_columns) },
    .colors = g_new (SlColor, n_columns),
    .label = g_string_new (NULL),
  };
  self->highlighted = self->samples;
  self->highlighted.columns = g_new0 (SlPixelColumn, n_columns);
}

void
sl_painter_clear (SlPainter *self)
{
  g_free (self->samples.columns);
  g_free (self->highlighted.columns);
  sl_vector_clear (&self->samples.bars);
  sl_vector_clear (&self->highlighted.bars);
  g_free (self->colors);
  g_string_free (self->label, TRUE);
}

static void
resample (SlSamples *samples,
          const SlSummary *summary,
          const SlMergedRow *merged_row,
          const SlTrack *track,
          guint row)
{
  memset (samples->columns, 0, (gsize) samples->projection->n_columns * sizeof (SlPixelColumn));
  samples->bars.len = 0;
  if (merged_row != NULL)
    sl_merged_row_sample (merged_row, samples);
  else
    sl_summary_sample (summary, track->thread, row, samples);
}

void
sl_painter_sample_row (SlPainter *self, const SlTrack *track, guint row)
{
  const SlChart *chart = self->scene->chart;
  gboolean is_last = row + 1 == track->n_rows;

  resample (&self->samples, chart->summary, is_last ? track->merged_row : NULL, track, row);
  if (chart->highlight != NULL)
    resample (&self->highlighted, chart->highlight, is_last ? track->highlight : NULL, track, row);
}

static SlItem
hit_row (SlPainter *painter, const SlTrack *track, guint row, int column)
{
  sl_painter_sample_row (painter, track, row);
  for (int step = 0; step <= 2 * HIT_REACH * painter->scale; step++)
    {
      int near = column + (step % 2 == 1 ? -(step + 1) / 2 : step / 2);

      if (near < 0 || near >= painter->projection.n_columns)
        continue;
      if (painter->highlighted.columns[near].color != 0)
        return painter->highlighted.columns[near].item;
      if (painter->samples.columns[near].color != 0)
        return painter->samples.columns[near].item;
    }
  return SL_NO_ITEM;
}

static SlSelection
hit_counter (const SlPainter *painter, SlCounter *counter, int column)
{
  g_autofree SlValueColumn *columns = g_new (SlValueColumn, painter->projection.n_columns);

  sl_trace_index_sample_counter (painter->scene->chart->index, counter, &painter->projection,
                                 columns);
  if (columns[column].low > columns[column].high)
    return SL_NO_SELECTION;
  return (SlSelection){ SL_NO_ITEM, counter, columns[column].peak };
}

SlHit
sl_scene_hit (const SlScene *self, double scale, double x, double y)
{
  const SlLayout *layout = &self->chart->layout;
  SlHit hit = { NULL, x < self->box.x + self->name_width, SL_NO_SELECTION };
  g_auto (SlPainter) painter;
  int column;

  sl_painter_init (&painter, self, NULL, scale);
  y -= self->box.y;
  y += y < sl_scene_get_frozen_height (self) ? 0 : self->scroll;
  if (y < 0 || y >= layout->height)
    return hit;
  hit.track = &layout->tracks[sl_layout_find (layout, y)];
  if (hit.on_name)
    return hit;

  column = (int) CLAMP ((x - painter.plot.x) * scale, 0, painter.projection.n_columns - 1);
  if (hit.track->flags & SL_TRACK_COLLAPSED)
    hit.selection.item = hit_row (&painter, hit.track, 0, column);
  else if (hit.track->thread != NULL)
    hit.selection.item = hit_row (
        &painter, hit.track, sl_layout_find_row (layout, hit.track, y - hit.track->top), column);
  else if (hit.track->kind == SL_LANE_COUNTER)
    hit.selection = hit_counter (&painter, SL_COUNTER (hit.track->lane), column);
  return hit;
}
