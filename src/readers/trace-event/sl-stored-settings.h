#pragma once

#include "model/sl-document.h"

/* The top-level key in which a saved trace keeps what its events do not say, such as
 * "spanlane": { "version": 1, "unit": "cycles", "clock_hz": 1800000000 }
 * docs/saving.md lists its members. */

#define SL_SETTINGS_KEY "spanlane"

typedef struct
{
  SlTimeBase time_base;
  guint scale;              /* the power of ten from the file's numbers to ticks */
  const char *end;          /* a JSON number, or NULL */
  const char *process_ends; /* a JSON object of such by pid, or NULL */
  SlPresentation presentation;
} SlStoredSettings;

/* Reads what it understands. FALSE if that is not all of it. */
gboolean sl_stored_settings_read (SlSlice value, SlTimeBase *time_base);
guint sl_stored_settings_read_scale (SlSlice value);
SlPresentation sl_stored_settings_read_presentation (SlSlice value);

/* Gives @part, whose scale is known, the ends of its unfinished intervals. */
void sl_stored_settings_read_ends (SlSlice value, SlPart *part);

/* Appends the key's value, under the lowest version that can hold it. */
void sl_stored_settings_write (const SlStoredSettings *settings, GString *out);
