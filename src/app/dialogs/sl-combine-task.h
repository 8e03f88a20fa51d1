#pragma once

#include "app/tabs/sl-trace-tab.h"
#include "recipe/sl-combine.h"

/* Reads @files, which are GFile, as one trace each: the one at @first with @options, then those
 * after it. @read gets the traces up to the first error. */
typedef void (*SlTracesReadFunc) (gpointer owner, GPtrArray *traces, const GError *error);

void sl_combine_task_read (SlJob **slot,
                           gpointer owner,
                           GPtrArray *files,
                           guint first,
                           const SlReadOptions *options,
                           SlTracesReadFunc read);

/* Makes @traces, the first of which is the tab's, its new trace, as a change that can be undone.
 * Those in cycles get @clock_hz unless that is 0. Takes @footprints. FALSE if the tab is busy. */
gboolean sl_combine_task_start (SlTraceTab *tab,
                                GPtrArray *traces,
                                SlFootprint *footprints,
                                guint64 clock_hz);
