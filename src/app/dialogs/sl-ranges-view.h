#pragma once

#include <adwaita.h>

#include "model/sl-time.h"

/* Time ranges drawn against each other on one axis, each with its label and times. What all of
 * them share is drawn solid, and the rest faint. */
#define SL_TYPE_RANGES_VIEW (sl_ranges_view_get_type ())
G_DECLARE_FINAL_TYPE (SlRangesView, sl_ranges_view, SL, RANGES_VIEW, AdwBin)

/* An offset that is being typed can move a range beyond 64 bits. */
typedef struct
{
  const char *label; /* plain text */
  SlTimeSum start;
  SlTimeSum end;
} SlLabelledRange;

void sl_ranges_view_set_ranges (SlRangesView *view,
                                SlAxis axis,
                                const SlLabelledRange *ranges,
                                guint n_ranges);
