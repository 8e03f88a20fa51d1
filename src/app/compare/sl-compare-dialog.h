#pragma once

#include "app/window/sl-window.h"

/* Asks for two tabs, files or folders, and opens their comparison. */
#define SL_TYPE_COMPARE_DIALOG (sl_compare_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlCompareDialog, sl_compare_dialog, SL, COMPARE_DIALOG, AdwWindow)

void sl_compare_dialog_present (SlWindow *window);
