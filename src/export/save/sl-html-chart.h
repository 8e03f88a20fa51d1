#pragma once

#include "export/save/sl-trace-writer.h"

/* Appends the timeline as an <img> that holds its own picture. */
gboolean sl_html_chart_write (const SlWriteSetup *setup,
                              const SlViewState *view,
                              GString *out,
                              GError **error);
