#pragma once

#include <glib-object.h>

#include "chart/sl-color-book.h"

/* How a window shares out its space and its colours, the same in all its tabs.
 * Properties: show-legend, show-panes, legend-width, panes-height, window-height. */
#define SL_TYPE_ARRANGEMENT (sl_arrangement_get_type ())
G_DECLARE_FINAL_TYPE (SlArrangement, sl_arrangement, SL, ARRANGEMENT, GObject)

SlArrangement *sl_arrangement_new (void);
SlColorBook *sl_arrangement_get_color_book (SlArrangement *arrangement);
