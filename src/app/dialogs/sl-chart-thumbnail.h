#pragma once

#include <gtk/gtk.h>

#include "chart/sl-chart.h"

/* A still picture of a whole trace's first lanes, under a ruler. */
#define SL_TYPE_CHART_THUMBNAIL (sl_chart_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (SlChartThumbnail, sl_chart_thumbnail, SL, CHART_THUMBNAIL, GtkWidget)

void sl_chart_thumbnail_set_chart (SlChartThumbnail *thumbnail, SlChart *chart);
