#pragma once

#include "base/sl-json.h"
#include "model/sl-time.h"

/* The top-level key in which a saved trace keeps a unit or clock rate that its events do not imply:
 * "spanlane": { "version": 1, "unit": "cycles", "clock_hz": 1800000000 } */

#define SL_SETTINGS_KEY "spanlane"
#define SL_SETTINGS_VERSION 1

/* Reads what it understands. FALSE if that is not all of it. */
gboolean sl_stored_settings_read (SlSlice value, SlTimeBase *time_base);

/* Appends the key's value. */
void sl_stored_settings_write (SlTimeBase time_base, GString *out);
