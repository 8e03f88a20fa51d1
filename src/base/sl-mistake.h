#pragma once

#include <glib.h>

/* An error in a text that the user wrote, such as a filter, with the place at fault. */

#define SL_MISTAKE (sl_mistake_quark ())

/* In bytes. */
typedef struct
{
  gsize start;
  gsize end;
} SlPassage;

GQuark sl_mistake_quark (void);
void sl_mistake_set (GError **error, SlPassage place, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* FALSE if @error is of another kind. */
gboolean sl_mistake_get_place (const GError *error, SlPassage *place);
