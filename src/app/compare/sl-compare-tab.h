#pragma once

#include "app/compare/sl-compare-side.h"
#include "app/compare/sl-linked-timelines.h"
#include "app/window/sl-window.h"

/* Opens a tab that compares the two sides, which it takes. */
void sl_compare_tab_open (SlWindow *window, SlCompareSide *before, SlCompareSide *after);

/* NULL unless the current tab compares two traces. */
SlLinkedTimelines *sl_compare_tab_get_timelines (SlWindow *window);
