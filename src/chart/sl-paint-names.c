#include <glib/gi18n.h>

#include "base/sl-strings.h"
#include "chart/sl-scene-private.h"

/* The column of names, with each lane's utilisation or each counter's range. */

#define MARGIN 10
#define EXPANDER_WIDTH 15
#define INDENT 8
#define MIN_NAME_WIDTH 160
#define MAX_NAMES_MEASURED 500
#define MAX_NAME_LENGTH 300
#define SMALL_LINE 14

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
  const double *shares =
      scene->busy_shares != NULL ? scene->busy_shares : sl_chart_get_busy_shares (scene->chart);

  return shares[sl_thread_get_index (thread)];
}

static gboolean
has_busy_share (const SlScene *scene, const SlTrack *track)
{
  const SlRows *rows = track->thread != NULL ? sl_thread_get_rows (track->thread) : NULL;

  if (rows == NULL || scene->hides_shares ||
      sl_trace_get_presentation (scene->chart->trace).lists_tasks)
    return FALSE;
  if (track->kind == SL_LANE_STATES)
    return sl_lane_is_listed (track->lane);
  return sl_lane_holds_work (track->lane) && (rows->n_rows > 0 || rows->n_instants == 0);
}

/* A name, and what stands right of it: a busy share, or the two ends of a counter's scale. */
typedef struct
{
  char *text;
  gboolean is_unnamed;
  SlFont font;
  char *figures[2];
  double left;     /* the room before the text */
  double reserved; /* and after it */
} Name;

static void
name_clear (Name *name)
{
  g_free (name->text);
  g_free (name->figures[0]);
  g_free (name->figures[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Name, name_clear)

static Name
make_name (const SlScene *scene, SlFonts *fonts, const SlTrack *track)
{
  g_autofree char *title = sl_track_dup_title (track);
  gboolean is_heading = track->kind == SL_LANE_GROUP;
  Name name = { sl_shorten (*title != '\0' ? title : _ ("(unnamed)"), MAX_NAME_LENGTH),
                *title == '\0', is_heading ? SL_FONT_BOLD : SL_FONT_NORMAL,
                .left = MARGIN / 2.0 + (is_heading ? 0 : INDENT) };
  double scale[2];

  name.left += scene->shows_expanders ? MARGIN / 2.0 + EXPANDER_WIDTH : 0;
  if (has_busy_share (scene, track))
    name.figures[0] = format_share (get_busy_share (scene, track->thread));
  if (track->kind == SL_LANE_COUNTER)
    {
      sl_counter_get_scale (SL_COUNTER (track->lane), &scale[1], &scale[0]);
      name.figures[0] = sl_format_quantity (scale[0]);
      name.figures[1] = sl_format_quantity (scale[1]);
    }

  /* One line of a counter's name passes between its figures. */
  for (guint i = 0;
       i < 2 && name.figures[i] != NULL && (track->thread != NULL || scene->wraps_names); i++)
    name.reserved = MAX (name.reserved,
                         sl_fonts_measure (fonts, SL_FONT_SMALL, name.figures[i]) + MARGIN / 2.0);
  name.reserved += MARGIN / 2.0 + 2;
  return name;
}

static double
get_room (const SlScene *scene, const SlTrack *track, const Name *name)
{
  gboolean is_across = track->kind == SL_LANE_GROUP && !(track->flags & SL_TRACK_COLLAPSED);

  return (is_across ? scene->box.width : scene->name_width) - name->left - name->reserved;
}

static GStrv
dup_lines (const SlScene *scene, SlFonts *fonts, const SlTrack *track, const Name *name)
{
  double room = get_room (scene, track, name);

  return scene->wraps_names && sl_fonts_measure (fonts, name->font, name->text) > room
             ? sl_fonts_wrap (fonts, name->font, name->text, room)
             : g_strdupv ((char *[]){ name->text, NULL });
}

double
sl_scene_measure_name_height (const SlScene *scene, SlFonts *fonts, const SlTrack *track)
{
  g_auto (Name) name = make_name (scene, fonts, track);
  g_auto (GStrv) lines = dup_lines (scene, fonts, track, &name);

  if (sl_track_is_strip (track))
    return 0;
  return (g_strv_length (lines) + (track->flags & SL_TRACK_SHORTENED ? 1 : 0)) *
             sl_fonts_get_line_height (fonts, name.font) +
         2 * track->spacing->padding;
}

static void
paint_figures (SlPainter *painter, const SlTrack *track, const Name *name, double y, SlBox line)
{
  SlTextStyle style = { SL_FONT_SMALL, painter->scene->theme->dim_text, .align = 1 };

  line.width = painter->plot.x - line.x - MARGIN / 2.0 - 2;
  if (name->figures[1] != NULL)
    {
      line = (SlBox){ line.x, y + track->height - SMALL_LINE - 2, line.width, SMALL_LINE };
      sl_canvas_draw_text (painter->canvas, line, name->figures[1], style);
      line.y = y + 1;
    }
  if (name->figures[0] != NULL)
    sl_canvas_draw_text (painter->canvas, line, name->figures[0], style);
}

static void
paint_folded_rows (SlPainter *painter, const SlTrack *track, SlBox line)
{
  guint count = sl_thread_get_rows (track->thread)->n_rows - track->n_rows;
  g_autofree char *number = sl_format_count (count);
  g_autofree char *text = g_strdup_printf (ngettext ("%s more row", "%s more rows", count), number);

  sl_canvas_draw_text (painter->canvas, line, text,
                       (SlTextStyle){ SL_FONT_SMALL, .color = painter->scene->theme->dim_text });
}

void
sl_paint_name (SlPainter *painter, const SlTrack *track, double y)
{
  const SlScene *scene = painter->scene;
  SlFonts *fonts = painter->canvas->fonts;
  g_auto (Name) name = make_name (scene, fonts, track);
  g_auto (GStrv) lines = dup_lines (scene, fonts, track, &name);
  SlTextStyle style = { name.font, name.is_unnamed ? scene->theme->dim_text : scene->theme->text,
                        .ellipsize = PANGO_ELLIPSIZE_MIDDLE };
  SlBox line = { scene->box.x + name.left, y, get_room (scene, track, &name),
                 sl_fonts_get_line_height (fonts, name.font) };
  double block = g_strv_length (lines) * line.height;
  double height = track->height - 1;

  /* A tall lane keeps its name in view. */
  if (track->thread != NULL)
    {
      height = MIN (height,
                    MAX (scene->chart->layout.row_height, block) + 2 * track->spacing->padding - 1);
      if (scene->shows_expanders)
        line.y = CLAMP (painter->canvas->visible.y, y, y + track->height - 1 - height);
    }
  line.y += (height - block) / 2;
  if (scene->shows_expanders && sl_track_can_collapse (track))
    paint_expander (painter, line.x - EXPANDER_WIDTH, floor (line.y + line.height / 2),
                    (track->flags & SL_TRACK_FOLDED) != 0);
  paint_figures (painter, track, &name, y, line);
  for (guint i = 0; lines[i] != NULL; i++, line.y += line.height)
    sl_canvas_draw_text (painter->canvas, line, lines[i], style);
  if (track->flags & SL_TRACK_SHORTENED && line.y + line.height <= y + track->height)
    paint_folded_rows (painter, track, line);
}

double
sl_scene_measure_names (const SlScene *scene, SlFonts *fonts)
{
  const SlLayout *layout = &scene->chart->layout;
  double widest = 0;

  for (guint i = 0; i < MIN (layout->n_tracks, MAX_NAMES_MEASURED); i++)
    {
      const SlTrack *track = &layout->tracks[i];
      g_auto (Name) name = make_name (scene, fonts, track);

      if ((track->kind != SL_LANE_GROUP || track->flags & SL_TRACK_COLLAPSED) &&
          !sl_track_is_strip (track))
        widest = MAX (widest,
                      name.left + sl_fonts_measure (fonts, name.font, name.text) + name.reserved);
    }
  return ceil (widest) + 1;
}

double
sl_scene_suggest_name_width (const SlChart *chart, SlFonts *fonts, double limit)
{
  double width =
      sl_scene_measure_names (&(SlScene){ chart, .shows_expanders = TRUE }, fonts) + MARGIN;

  return floor (MIN (MAX (width, MIN_NAME_WIDTH), limit));
}
