#pragma once

#include "chart/sl-scene.h"

/* A chart as a picture of its own: title, rulers, every track, axis titles, legend and notes. */

#define SL_LEGEND_ALL G_MAXUINT

/* In logical pixels. Past the last, lanes are folded unless the options say otherwise. */
#define SL_FIGURE_MIN_WIDTH 400
#define SL_FIGURE_MIN_PRINT_WIDTH 240
#define SL_FIGURE_MAX_TRACKS_HEIGHT 12000

/* A second run, drawn under the first and on its axis. */
typedef struct
{
  SlChart *chart; /* NULL for none */
  const char *names[2];
  const GArray *notes; /* of the second run; may be NULL */
  gint64 zeros[2];     /* the time of each run that the axis calls 0 */
} SlFigureComparison;

typedef struct
{
  const char *title;   /* NULL or empty for none */
  double width;        /* in logical pixels */
  double height;       /* 0 lets it follow from the tracks */
  SlRange range;       /* see sl_figure_choose_range() */
  const GArray *notes; /* may be NULL */
  SlFigureComparison comparison;
  guint n_legend_names;
  gboolean dark;
  gboolean shows_flows;
  gboolean is_for_print; /* narrow margins, and no small text */
  gboolean has_one_axis;
  gboolean counts_from_start;
  gboolean hides_shares;
  gboolean keeps_all_rows;
  gboolean omits_note_texts;
} SlFigureOptions;

#define SL_FIGURE_OPTIONS_DEFAULT                                                                  \
  ((SlFigureOptions){ .width = 1600, .range = SL_RANGE_ALL, .n_legend_names = 15 })

typedef struct _SlFigure SlFigure;

/* @wanted, clipped to the trace. SL_RANGE_ALL stands for its main range. */
SlRange sl_figure_choose_range (SlTrace *trace, SlRange wanted);

/* It holds fonts, so it stays on the thread that made it. It must not outlive @options' notes. */
SlFigure *sl_figure_new (SlChart *chart, const SlFigureOptions *options);
void sl_figure_free (SlFigure *figure);

/* It is more than was asked for where not even one lane would fit. */
double sl_figure_get_height (const SlFigure *figure);

/* The sentence in it that says how lanes were folded to fit, or NULL. */
const char *sl_figure_get_remark (const SlFigure *figure);

/* Paints as much as @cr's surface shows, so a tall figure can be painted in strips. */
void sl_figure_paint (const SlFigure *figure, cairo_t *cr, double scale);

/* "MLIR Trace Timeline" for one AI Engine trace, else the names of the files. */
char *sl_figure_dup_default_title (SlTrace *trace);
char *sl_figure_dup_file_names (SlTrace *trace);
char *sl_figure_dup_comparison_title (const char *const *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFigure, sl_figure_free)
