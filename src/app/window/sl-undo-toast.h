#pragma once

#include "app/tabs/sl-trace-tab.h"

/* Reports the change just made to @tab, which is in a window, in a toast with an Undo button. */
void sl_trace_tab_offer_undo (SlTraceTab *tab, const char *text);
