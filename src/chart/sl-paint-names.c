#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "chart/sl-scene-private.h"

/* The column of names, with each lane's utilisation or each counter's range. */

#define MARGIN 10
#define EXPANDER_WIDTH 15
#define INDENT 8
#define FIGURE_WIDTH 40
#define MIN_NAME_WIDTH 150
#define MAX_NAMES_MEASURED 500

static void
paint_expander (SlPainter *painter, double x, double y, gboolean collapsed)
{
  SlColor color = painter->scene->theme->dim_text;

  if (!collapsed)
    {
      sl_canvas_fill_marker (painter->canvas, (SlBox){ x, y - 2, 9, 6 }, color);
      return;
    }
  for (int i = 0; i < 5; i++)
    sl_canvas_fill (painter->canvas, (SlBox){ x + 2 + i, y - 4 + i, 1, 9 - 2 * i }, color);
}

/* Only a lane that is never busy reads 0%, and only one that always is reads 100%. */
static char *
format_share (double share)
{
  if (share > 0 && share < 0.01)
    return g_strdup ("<1%");
  return g_strdup_printf ("%d%%", share >= 1 ? 100 : (int) MIN (lround (share * 100), 99));
}

static double
get_busy_share (const SlScene *scene, SlThread *thread)
{
  const double *shares = scene->busy_shares != NULL
                             ? scene->busy_shares
                             : sl_trace_index_get_busy_shares (scene->chart->index);

  return shares[sl_thread_get_index (thread)];
}

static gboolean
has_busy_share (const SlTrack *track)
{
  const SlRows *rows = sl_thread_get_rows (track->thread);

  if (track->kind == SL_LANE_STATES)
    return sl_lane_is_listed (track->lane);
  return sl_lane_holds_work (track->lane) && (rows->n_rows > 0 || rows->n_instants == 0);
}

static double
paint_figure (SlPainter *painter, SlBox box, const char *text)
{
  return sl_canvas_draw_text (
      painter->canvas, box, text,
      (SlTextStyle){ SL_FONT_SMALL, painter->scene->theme->dim_text, .align = 1 });
}

static double
paint_figures (SlPainter *painter, const SlTrack *track, double y, SlBox box)
{
  g_autofree char *upper = NULL;
  g_autofree char *lower = NULL;
  double bottom;
  double top;
  double width;

  if (track->thread != NULL)
    {
      upper = format_share (get_busy_share (painter->scene, track->thread));
      return has_busy_share (track) ? paint_figure (painter, box, upper) : 0;
    }
  sl_counter_get_scale (SL_COUNTER (track->lane), &bottom, &top);
  upper = sl_format_quantity (top);
  lower = sl_format_quantity (bottom);
  width = paint_figure (painter, (SlBox){ box.x, y + 1, box.width, 14 }, upper);
  bottom = paint_figure (painter, (SlBox){ box.x, y + track->height - 16, box.width, 14 }, lower);
  return MAX (width, bottom);
}

void
sl_paint_name (SlPainter *painter, const SlTrack *track, double y)
{
  const SlScene *scene = painter->scene;
  g_autofree char *title = sl_track_dup_title (track);
  gboolean is_heading = track->kind == SL_LANE_GROUP;
  SlTextStyle style = { is_heading ? SL_FONT_BOLD : SL_FONT_NORMAL, scene->theme->text,
                        .ellipsize = PANGO_ELLIPSIZE_MIDDLE };
  SlBox box = { scene->box.x + MARGIN + (is_heading ? 0 : INDENT), y, 0, track->height - 1 };
  double right =
      is_heading && track->merged_row == NULL ? scene->box.x + scene->box.width : painter->plot.x;

  /* A tall lane keeps its name in view. */
  if (track->thread != NULL)
    {
      box.height = MIN (box.height, scene->chart->layout.row_height + 2 * SL_LANE_PADDING - 1);
      if (scene->shows_expanders)
        box.y = CLAMP (painter->canvas->visible.y, y, y + track->height - 1 - box.height);
    }
  if (scene->shows_expanders && sl_track_can_collapse (track))
    paint_expander (painter, box.x, floor (box.y + box.height / 2), track->merged_row != NULL);
  box.x += scene->shows_expanders ? EXPANDER_WIDTH : 0;
  box.width = right - box.x - MARGIN / 2.0 - 2;

  if (track->thread != NULL)
    box.width -= paint_figures (painter, track, y, box) + MARGIN / 2.0;
  else if (track->kind == SL_LANE_COUNTER)
    paint_figures (painter, track, y, box);
  if (*title == '\0')
    style.color = scene->theme->dim_text;
  sl_canvas_draw_text (painter->canvas, box, *title != '\0' ? title : _ ("(unnamed)"), style);
}

double
sl_scene_suggest_name_width (const SlChart *chart, SlFonts *fonts, double limit)
{
  double widest = 0;

  for (guint i = 0; i < MIN (chart->layout.n_tracks, MAX_NAMES_MEASURED); i++)
    {
      const SlTrack *track = &chart->layout.tracks[i];
      g_autofree char *title = sl_track_dup_title (track);
      double width = sl_fonts_measure (fonts, SL_FONT_NORMAL, title);

      if (track->kind != SL_LANE_GROUP)
        widest = MAX (widest, width + (track->thread != NULL ? FIGURE_WIDTH : 0));
    }
  widest += 2 * MARGIN + INDENT + EXPANDER_WIDTH;
  return floor (MIN (MAX (widest + 1, MIN_NAME_WIDTH), limit));
}
