#include "chart/sl-scene-private.h"

/* A thread's rows: a colour for each column, then labels on the bars that have room. */

#define DIMMED 0.16
#define LONE_STRENGTH 0.75F
#define NEIGHBOURHOOD 6
#define OUTLINE_DARKNESS 80
#define FADE_WIDTH 56
#define LABEL_MARGIN 4
#define MIN_LABEL_WIDTH 24
#define MARKER_WIDTH 9
#define MARKER_HEIGHT 8
#define MILESTONE_SIZE 16

const char *
sl_scene_get_label (SlTrace *trace, const SlSpan *span, GString *buffer)
{
  const char *detail = sl_trace_get_detail (trace, span);
  const char *name = sl_trace_get_written_name (trace, span);
  const SlProducer *producer = sl_trace_get_producer (trace, span);

  if (*detail != '\0')
    return producer->label_detail != NULL ? producer->label_detail (name, detail, buffer) : detail;
  return producer->label != NULL
             ? producer->label (name, sl_trace_get_category (trace, span), buffer)
             : name;
}

static const SlSpan *
get_span (const SlPainter *painter, SlItem item)
{
  return &sl_trace_get_spans (painter->scene->chart->trace)[item];
}

static double
get_fade_width (const SlPainter *painter, const SlBar *bar)
{
  if (!(get_span (painter, bar->item)->flags & SL_SPAN_UNFINISHED))
    return 0;
  return MIN (FADE_WIDTH * painter->scale, (bar->right - bar->left) / 2);
}

static void
shape_bar (SlPainter *painter, const SlSamples *samples, const SlBar *bar)
{
  double n_columns = painter->projection.n_columns;
  double fade = get_fade_width (painter, bar);
  int edge = (int) CLAMP (floor (bar->left + 0.5), -8, n_columns);

  for (int x = MAX (edge, 0); x < MIN (edge + lround (painter->scale), n_columns); x++)
    if (samples->columns[x].item == bar->item)
      painter->colors[x] = (painter->colors[x] & 0xff000000) |
                           (sl_color_mix (bar->color, 0xff000000, OUTLINE_DARKNESS) & 0xffffff);
  for (int x = (int) CLAMP (bar->right - fade, 0, n_columns);
       fade > 0 && x < MIN (bar->right, n_columns); x++)
    painter->colors[x] =
        sl_color_with_alpha (painter->colors[x], (painter->colors[x] >> 24) / 255.0 *
                                                     CLAMP (0.08 + (bar->right - x) / fade, 0, 1));
}

static void
paint_columns (SlPainter *painter,
               const SlSamples *samples,
               SlBox box,
               double strength,
               double faintest)
{
  const SlPixelColumn *columns = samples->columns;
  int count = painter->projection.n_columns;
  int reach = (int) ceil (NEIGHBOURHOOD * painter->scale);
  float lone = LONE_STRENGTH * (float) MAX (painter->scale, 1);
  float least = (float) faintest;
  int n_near = 0;

  /* A single faint column would be overlooked, so those nearby share the ink of a strong one. */
  for (int x = 0; x < MIN (reach, count); x++)
    n_near += columns[x].color != 0;
  for (int x = 0; x < count; x++)
    {
      float ink;

      n_near += (x + reach < count && columns[x + reach].color != 0) -
                (x > reach && columns[x - reach - 1].color != 0);
      painter->colors[x] = 0;
      if (columns[x].color == 0)
        continue;
      ink = MAX (least + (1 - least) * columns[x].busy, lone / (float) n_near);
      painter->colors[x] =
          (SlColor) ((float) (columns[x].color >> 24) * (float) strength * MIN (ink, 1) + 0.4F)
              << 24 |
          (columns[x].color & 0xffffff);
    }
  for (gsize i = 0; i < samples->bars.len; i++)
    shape_bar (painter, samples, &sl_vector_at (&samples->bars, SlBar, i));
  sl_canvas_fill_columns (painter->canvas, box, painter->colors, painter->projection.n_columns);
}

/* The lane's name is there to read already. */
static gboolean
repeats_lane (const SlPainter *painter, const SlSpan *span)
{
  SlTrace *trace = painter->scene->chart->trace;
  const SlTrack *track = painter->track;
  const char *name = sl_trace_get_string (trace, span->name);
  const char *lane = track->title != NULL ? track->title : sl_lane_get_name (track->lane);

  /* A lane of one kind of state is named in the plural. */
  return track->thread != NULL && *sl_trace_get_detail (trace, span) == '\0' &&
         (track->kind == SL_LANE_STATES ? g_str_has_prefix (lane, name) : g_str_equal (lane, name));
}

/* Of a path that has no room, the end says more than the start. */
static const char *
trim_path (SlFonts *fonts, const char *label, double width)
{
  const char *slash = strrchr (label, '/');

  return slash != NULL && g_ascii_isalpha (slash[1]) && strpbrk (label, " <(") == NULL &&
                 sl_fonts_measure (fonts, SL_FONT_NORMAL, label) > width
             ? slash + 1
             : label;
}

static gboolean
lists_tasks (const SlPainter *painter)
{
  return sl_trace_get_presentation (painter->scene->chart->trace).lists_tasks;
}

static void
paint_length (SlPainter *painter, const SlSpan *span, SlBox box, SlColor color)
{
  g_autofree char *length =
      sl_time_format (sl_trace_get_axis (painter->scene->chart->trace), span->end - span->start);

  if (sl_fonts_measure (painter->canvas->fonts, SL_FONT_NORMAL, length) <= box.width)
    sl_canvas_draw_text (painter->canvas, box, length, (SlTextStyle){ .color = color });
}

static void
paint_label (SlPainter *painter, const SlBar *bar, SlBox row, SlColor color)
{
  SlTrace *trace = painter->scene->chart->trace;
  const SlSpan *span = get_span (painter, bar->item);
  double left = MAX (bar->left, 0) / painter->scale;
  double right =
      MIN (bar->right - get_fade_width (painter, bar) * 0.7, painter->projection.n_columns) /
      painter->scale;
  SlBox box = { row.x + left + LABEL_MARGIN + 1, row.y, right - left - 2 * LABEL_MARGIN,
                row.height };

  if (right - left < MIN_LABEL_WIDTH || sl_track_is_strip (painter->track) ||
      bar->color >> 24 != 0xff)
    return;
  if (!repeats_lane (painter, span))
    sl_canvas_draw_text (painter->canvas, box,
                         trim_path (painter->canvas->fonts,
                                    sl_scene_get_label (trace, span, painter->label), box.width),
                         (SlTextStyle){ .color = color });
  else if (lists_tasks (painter))
    paint_length (painter, span, box, color);
}

/* Tasks that take no time. */
static void
paint_milestones (SlPainter *painter, const SlSamples *samples, SlBox box)
{
  double size = MIN (MILESTONE_SIZE, box.height);

  for (int x = 0; x < painter->projection.n_columns; x++)
    {
      const SlPixelColumn *column = &samples->columns[x];
      double left = CLAMP ((x + 0.5) / painter->scale - size / 2, 0, box.width - size);

      if (column->color != 0 && column->item != SL_NO_ITEM &&
          get_span (painter, column->item)->start == get_span (painter, column->item)->end)
        sl_canvas_fill_marker (painter->canvas,
                               (SlBox){ box.x + left, box.y + (box.height - size) / 2, size, size },
                               sl_color_with_alpha (column->color, 1));
    }
}

static gboolean
is_covered (const SlPainter *painter, const SlBar *bar)
{
  int last = (int) MIN (bar->right - 1, painter->projection.n_columns);

  for (int x = (int) MAX (bar->left + 1, 0); x < last; x++)
    if (painter->highlighted.columns[x].color != 0)
      return TRUE;
  return FALSE;
}

static void
paint_bars (SlPainter *painter, SlBox box)
{
  const SlTheme *theme = painter->scene->theme;
  gboolean dims = painter->scene->chart->highlight != NULL;
  const SlSamples *front = dims ? &painter->highlighted : &painter->samples;

  if (dims)
    paint_columns (painter, &painter->samples, box, DIMMED, theme->faintest);
  paint_columns (painter, front, box, 1, dims ? 0.8 : theme->faintest);
  if (lists_tasks (painter))
    paint_milestones (painter, front, box);
  for (gsize i = 0; dims && i < painter->samples.bars.len; i++)
    if (!is_covered (painter, &sl_vector_at (&painter->samples.bars, SlBar, i)))
      paint_label (painter, &sl_vector_at (&painter->samples.bars, SlBar, i), box,
                   sl_color_mix (theme->background, theme->dim_text, 190));
  for (gsize i = 0; i < front->bars.len; i++)
    {
      const SlBar *bar = &sl_vector_at (&front->bars, SlBar, i);

      paint_label (painter, bar, box, sl_color_for_text_on (bar->color));
    }
}

static void
paint_markers (SlPainter *painter,
               const SlSamples *samples,
               SlBox box,
               double strength,
               gboolean labelled)
{
  SlTrace *trace = painter->scene->chart->trace;
  int n_columns = painter->projection.n_columns;

  for (int x = 0, next = 1; x < n_columns; x = next++)
    {
      const SlPixelColumn *column = &samples->columns[x];
      double middle = box.x + CLAMP ((x + 0.5) / painter->scale, MARKER_WIDTH / 2.0,
                                     box.width - MARKER_WIDTH / 2.0);
      double room;

      if (column->color == 0)
        continue;
      while (next < n_columns &&
             (samples->columns[next].color == 0 || next < x + 2 * painter->scale))
        next++;
      sl_canvas_fill_marker (painter->canvas,
                             (SlBox){ middle - MARKER_WIDTH / 2.0,
                                      box.y + (box.height - MARKER_HEIGHT) / 2, MARKER_WIDTH,
                                      MARKER_HEIGHT },
                             sl_color_with_alpha (column->color, strength));
      room = box.x + next / painter->scale - middle - 2 * MARKER_WIDTH;
      if (labelled && room > MIN_LABEL_WIDTH &&
          !repeats_lane (painter, get_span (painter, column->item)))
        sl_canvas_draw_text (
            painter->canvas, (SlBox){ middle + MARKER_WIDTH, box.y, room, box.height },
            sl_scene_get_label (trace, get_span (painter, column->item), painter->label),
            (SlTextStyle){ SL_FONT_SMALL, .color = painter->scene->theme->dim_text });
    }
}

static void
paint_instants (SlPainter *painter, SlBox box, gboolean labelled)
{
  gboolean dims = painter->scene->chart->highlight != NULL;

  paint_markers (painter, &painter->samples, box, dims ? DIMMED : 1, labelled);
  if (dims)
    paint_markers (painter, &painter->highlighted, box, 1, FALSE);
}

static gboolean
sample_if_visible (SlPainter *painter, const SlTrack *track, double y, guint row, SlBox *box)
{
  const SlBox *visible = &painter->canvas->visible;

  *box = painter->plot;
  sl_layout_get_row (&painter->scene->chart->layout, track, row, &box->y, &box->height);
  box->y += y;
  if (box->y >= visible->y + visible->height || box->y + box->height <= visible->y)
    return FALSE;
  sl_painter_sample_row (painter, track, row);
  return TRUE;
}

/* Only states in their own colours, and all of them, can be stacked. */
static gboolean
paint_stacked (SlPainter *painter, const SlTrack *track, SlBox box)
{
  const SlChart *chart = painter->scene->chart;
  const SlStateShares *shares = sl_trace_index_get_state_shares (chart->index, track->thread);

  if (shares == NULL || chart->highlight != NULL ||
      sl_summary_get_included (chart->summary) != NULL || chart->settings.color_by != NULL ||
      !sl_state_shares_paint (shares, painter->canvas, &painter->projection, box))
    return FALSE;
  for (gsize i = 0; i < painter->samples.bars.len; i++)
    {
      const SlBar *bar = &sl_vector_at (&painter->samples.bars, SlBar, i);

      paint_label (painter, bar, box, sl_color_for_text_on (bar->color));
    }
  return TRUE;
}

void
sl_paint_rows (SlPainter *painter, const SlTrack *track, double y)
{
  const SlLayout *layout = &painter->scene->chart->layout;
  const SlBox *visible = &painter->canvas->visible;
  const SlRows *rows;
  guint first;
  guint last;
  SlBox box;

  if (track->flags & SL_TRACK_COLLAPSED)
    {
      if (sample_if_visible (painter, track, y, 0, &box))
        paint_bars (painter, box);
      return;
    }
  rows = sl_thread_get_rows (track->thread);
  if (rows->n_instants > 0 && sample_if_visible (painter, track, y, rows->n_rows, &box))
    paint_instants (painter, box, rows->n_rows == 0);
  first = sl_layout_find_row (layout, track, visible->y - y);
  last = sl_layout_find_row (layout, track, visible->y + visible->height - y);
  for (guint row = first < rows->n_rows ? first : 0; last < rows->n_rows && row <= last; row++)
    if (sample_if_visible (painter, track, y, row, &box) && !paint_stacked (painter, track, box))
      paint_bars (painter, box);
}
