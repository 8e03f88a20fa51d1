#pragma once

#include "readers/trace-event/sl-event.h"

/* New values for some fields of a sound event. All else is written as it was. */
typedef struct
{
  const SlEvent *event;
  guint32 changed; /* a bit for each field */
  GString *values[SL_N_FIELDS];
} SlEventEdit;

void sl_event_edit_begin (SlEventEdit *edit, const SlEvent *event);
void sl_event_edit_clear (SlEventEdit *edit);

/* An empty string for the field's new JSON value. A field that the event lacks is added. */
GString *sl_event_edit_set (SlEventEdit *edit, SlField field);
void sl_event_edit_write (const SlEventEdit *edit, GString *out);

static inline gboolean
sl_event_edit_has_set (const SlEventEdit *edit, SlField field)
{
  return (edit->changed >> field & 1) != 0;
}
