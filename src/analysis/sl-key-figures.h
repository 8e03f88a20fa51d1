#pragma once

#include "report/sl-report.h"

/* A key figure of two runs, on the axis of their comparison. */
typedef struct
{
  SlKeyFigure sides[2]; /* the id is NULL where a run lacks it */
} SlFigureChange;

/* SlFigureChange, the most telling first. The strings belong to @comparison. */
GArray *sl_key_figures_match (SlReport *comparison, const SlReport *before, const SlReport *after);

/* Adds their table, if there are any. */
void sl_report_add_figure_changes (SlReport *comparison, const GArray *changes);

/* "Median kernel call: from 12,297 cycles to 46 cycles (-99.6%)." Both runs must have it. */
char *sl_figure_change_describe (const SlFigureChange *change, SlAxis axis);

/* Whether both runs have it, and it does not just show a longer or shorter recording. */
gboolean sl_figure_change_is_comparable (const SlFigureChange *change);

/* That, and large enough to mention. */
gboolean sl_figure_change_is_real (const SlFigureChange *change);
