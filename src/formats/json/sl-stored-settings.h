#pragma once

#include "base/sl-json.h"
#include "model/sl-time.h"

/* The top-level key in which a saved trace keeps a unit or clock rate that its events do not imply:
 * "spanlane": { "version": 1, "unit": "cycles", "clock_hz": 1800000000 }
 * A saved range may add "end": the time, as a ts, at which its unfinished intervals end. */

#define SL_SETTINGS_KEY "spanlane"
#define SL_SETTINGS_VERSION 1

/* Reads what it understands. FALSE if that is not all of it. */
gboolean sl_stored_settings_read (SlSlice value, SlTimeBase *time_base);

gboolean sl_stored_settings_read_end (SlSlice value, guint scale, gint64 *end);

/* Appends the key's value. @end is a JSON number or NULL. */
void sl_stored_settings_write (SlTimeBase time_base, const char *end, GString *out);
