#pragma once

#include "app/tabs/sl-trace-tab.h"

/* "Add to This Trace": reads more files, and lets the user align them with the open trace. */
#define SL_TYPE_COMBINE_DIALOG (sl_combine_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlCombineDialog, sl_combine_dialog, SL, COMBINE_DIALOG, AdwWindow)

/* @tab must have a trace. @files holds one or more GFile. */
void sl_combine_dialog_present (SlTraceTab *tab, GListModel *files);

/* The same once @tab has its trace, asking nothing that has a default. */
void sl_combine_when_loaded (SlTraceTab *tab, GListModel *files);

/* The files that still wait for that, or NULL. */
GListModel *sl_combine_steal_waiting (SlTraceTab *tab);
