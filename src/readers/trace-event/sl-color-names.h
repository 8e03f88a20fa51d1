#pragma once

#include <glib.h>

/* What particular producers of traces mean by their names. */

/* Whether a process name is mlir-aie's, which is the only sign that times count cycles. */
gboolean sl_is_ai_engine_process (const char *name);

/* The colour that a cname stands for, as 0xffrrggbb, or 0 if it is unknown. */
guint32 sl_color_from_cname (const char *cname);
