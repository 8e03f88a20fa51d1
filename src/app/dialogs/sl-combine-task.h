#pragma once

#include "app/sl-page.h"
#include "formats/sl-combine.h"

/* Reads @files, which are GFile, as one trace each. @read gets them, or NULL and the error. */
typedef void (*SlTracesReadFunc) (gpointer owner, GPtrArray *traces, const GError *error);

void sl_combine_task_read (SlJob **slot, gpointer owner, GListModel *files, SlTracesReadFunc read);

/* Makes @traces, the first of which is the page's, its new trace, as a change that can be undone.
 * Those in cycles get @clock_hz unless that is 0. Takes @footprints. FALSE if the page is busy. */
gboolean sl_combine_task_start (SlPage *page,
                                GPtrArray *traces,
                                SlFootprint *footprints,
                                guint64 clock_hz);
