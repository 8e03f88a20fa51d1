#pragma once

#include <glib.h>

/* Makes one gzip member, on every core. The result does not depend on their number, or on how the
 * text is divided among the calls. */
typedef struct _SlGzipper SlGzipper;

SlGzipper *sl_gzipper_new (void);
void sl_gzipper_free (SlGzipper *gzipper);

/* Each appends to @out what is ready. */
void sl_gzipper_write (SlGzipper *gzipper, const char *text, gsize length, GString *out);
void sl_gzipper_finish (SlGzipper *gzipper, GString *out);
