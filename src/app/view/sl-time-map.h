#pragma once

#include "model/sl-trace.h"

/* Finds the same moment in a trace that was read again or rebuilt, perhaps with another unit or
 * clock rate. It lives as long as both traces. */
typedef struct
{
  SlAxis from_axis;
  SlAxis to_axis;
  const SlPart *from; /* both are NULL if the events stayed where they were */
  const SlPart *to;
} SlTimeMap;

/* Files of one trace may change differently, so it follows one that has events in @shown. FALSE if
 * no time of @from means anything in @to. */
gboolean sl_time_map_init (SlTimeMap *map, SlTrace *from, SlTrace *to, SlRange shown);
gboolean sl_time_map_is_identity (const SlTimeMap *map);
gint64 sl_time_map_apply (const SlTimeMap *map, gint64 time);
SlRange sl_time_map_apply_to_range (const SlTimeMap *map, SlRange range);
