#pragma once

#include <gtk/gtk.h>

#include "analysis/sl-distribution.h"
#include "chart/sl-theme.h"

#define SL_TYPE_HISTOGRAM_VIEW (sl_histogram_view_get_type ())
G_DECLARE_FINAL_TYPE (SlHistogramView, sl_histogram_view, SL, HISTOGRAM_VIEW, GtkWidget)

/* A histogram without bins shows nothing. */
void sl_histogram_view_show (SlHistogramView *view,
                             const SlHistogram *histogram,
                             SlAxis axis,
                             SlColor color);
