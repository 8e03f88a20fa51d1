#pragma once

#include "io/sl-output.h"

/* Moves a renderer's text to an output as it grows, so that a table of any length takes little
 * memory, shows progress and can be cancelled. */
typedef struct
{
  SlOutput *output;
  SlJob *job;
  GError *error;
} SlDrain;

/* Called before each row. FALSE once there is an error. Without a @drain, the text stays. */
gboolean sl_drain_before_row (SlDrain *drain, GString *text, guint row, guint n_rows);

/* Writes the rest and commits the output, or gives up the error. */
gboolean sl_drain_finish (SlDrain *drain, const GString *text, GError **error);
