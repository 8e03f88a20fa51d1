#pragma once

#include "export/save/sl-trace-writer.h"

/* Appends an image element that holds the chart itself. A chart that is too tall for a browser has
 * its processes collapsed; if that is not enough, it is left out with a warning. */
gboolean sl_html_chart_write (const SlWriteSetup *setup, GString *out, GError **error);
