#pragma once

#include "chart/sl-figure-legend.h"
#include "chart/sl-figure.h"
#include "chart/sl-paint-notes.h"

/* In logical pixels. */
typedef struct
{
  double margin;
  double ruler;
  double legend_row;
  double gap; /* between two parts */
} SlFigureSpacing;

/* One run. Its scene holds the chart as it is drawn. */
typedef struct
{
  SlChart *chart; /* as it was given */
  SlChart *drawn;
  SlScene scene;
  SlRange range;
  double *busy_shares;
} SlPanel;

typedef struct
{
  SlBox box;
  char *text;
  SlTextStyle style;
} SlFigureLine;

struct _SlFigure
{
  SlFigureOptions options;
  const SlFigureSpacing *spacing;
  SlFonts *fonts;
  SlPanel panels[2];
  guint n_panels;
  SlRuler ruler;
  GArray *tags;
  GArray *joint_notes; /* of a comparison, on the first run's time */
  GArray *lines;       /* SlFigureLine: all text but that of the rulers, tracks and legend */
  SlFigureLegend legend;
  char *remark;

  double upper_ruler_top; /* unless it has one axis */
  double lower_ruler_top;
  double legend_top;
  double height;
};

/* With as much of its path as tells it from the other. */
const char *sl_figure_get_run_name (const char *const *names, guint side);
