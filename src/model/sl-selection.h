#pragma once

#include "model/sl-trace.h"

/* An interval or instant, a counter's sample, or nothing. */
typedef struct
{
  SlItem item;
  SlCounter *counter;
  gsize sample;
} SlSelection;

#define SL_NO_SELECTION ((SlSelection){ SL_NO_ITEM, NULL, 0 })

static inline gboolean
sl_selection_is_empty (SlSelection selection)
{
  return selection.item == SL_NO_ITEM && selection.counter == NULL;
}

static inline gboolean
sl_selection_equal (SlSelection one, SlSelection other)
{
  return one.item == other.item && one.counter == other.counter && one.sample == other.sample;
}

/* Its thread or counter. The selection must not be empty. */
SlLane *sl_selection_get_lane (SlTrace *trace, SlSelection selection);

/* A sample's time runs until the next one. Empty for an empty selection. */
SlRange sl_selection_get_time (SlTrace *trace, SlSelection selection);
