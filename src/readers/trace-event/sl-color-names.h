#pragma once

#include <glib.h>

/* The colour that a cname stands for, as 0xffrrggbb, or 0 if it is unknown. */
guint32 sl_color_from_cname (const char *cname);
