#pragma once

#include "export/save/sl-trace-writer.h"

/* Writes an HTML page that shows the trace without scripts, and holds it in catapult's blocks. */
gboolean sl_html_write (const SlWriteSetup *setup, SlOutput *output, GError **error);
