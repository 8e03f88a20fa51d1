#pragma once

#include "readers/sl-loader.h"

/* Puts several traces on one timeline. Each becomes a group of its own, so its ids stay apart. */

typedef enum
{
  SL_ALIGN_ORIGINS, /* by the moments that the files name, if all do; else as SL_ALIGN_NONE */
  SL_ALIGN_STARTS,  /* each starts with the first */
  SL_ALIGN_NONE,
} SlAlignment;

/* Where one of the traces lies, and how far it is to move, on a plain axis. */
typedef struct
{
  SlRange extent;
  gboolean has_origin;
  SlTimeSum origin;
  SlTimeSum shift;
} SlFootprint;

/* A trace in cycles lies where it would with @clock_hz, unless that is 0. */
SlFootprint sl_footprint_of_trace (SlTrace *trace, guint64 clock_hz);
gboolean sl_footprints_have_origins (const SlFootprint *footprints, guint count);

/* Sets every shift. */
void sl_footprints_align (SlFootprint *footprints, guint count, SlAlignment alignment);

/* To combine files while they are read, add each with the next group. Then this aligns them, and
 * moves each file after the first by its own one of @offsets, such as "1500us". That list is
 * NULL-terminated or NULL. An archive has several groups, so @files gives each group's file, from
 * 0. */
gboolean sl_combine_place_groups (SlLoader *loader,
                                  SlAlignment alignment,
                                  const guint *files,
                                  char *const *offsets,
                                  GError **error);
