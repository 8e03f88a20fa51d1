#pragma once

#include "export/save/sl-trace-writer.h"

/* Appends the start of a page, up to the end of what a browser shows: the findings, the view, its
 * notes and the report's tables. */
gboolean sl_html_report_write (const SlWriteSetup *setup, GString *out, GError **error);
