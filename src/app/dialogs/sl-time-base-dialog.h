#pragma once

#include "app/tabs/sl-trace-tab.h"

/* "Unit and Clock Rate": changes what the numbers of an open trace mean. It can be undone. */
#define SL_TYPE_TIME_BASE_DIALOG (sl_time_base_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlTimeBaseDialog, sl_time_base_dialog, SL, TIME_BASE_DIALOG, AdwWindow)

/* @tab must have a trace. */
void sl_time_base_dialog_present (SlTraceTab *tab);
