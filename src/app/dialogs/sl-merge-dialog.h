#pragma once

#include "app/tabs/sl-trace-tab.h"

/* "Add Snapdragon Counters". sl_readings_detect() tells whether a file is one for it. */
#define SL_TYPE_MERGE_DIALOG (sl_merge_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlMergeDialog, sl_merge_dialog, SL, MERGE_DIALOG, AdwWindow)

/* @tab must have a trace. If @file is NULL, the dialog asks for one. NULL, after telling the user,
 * if the trace cannot take counters. */
SlMergeDialog *sl_merge_dialog_present (SlTraceTab *tab, GFile *file);
