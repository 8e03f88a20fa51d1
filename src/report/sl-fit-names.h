#pragma once

#include <glib.h>

/* The terminal columns that valid UTF-8 takes. */
int sl_text_measure (const char *text);

/* Printable forms of @names in at most @width columns, which is 16 or more. Names that differ still
 * differ: the place where they part is kept, and as a last resort they are numbered. */
GPtrArray *sl_fit_names (const GPtrArray *names, int width);
