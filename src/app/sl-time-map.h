#pragma once

#include "model/sl-trace.h"

/* Finds the same moment in a trace that was rebuilt with another unit or clock rate. */
typedef struct
{
  const SlPart *from; /* NULL if times keep their value */
  const SlPart *to;
} SlTimeMap;

/* Files of one trace may change differently, so it follows one that has events in @shown. FALSE if
 * no time of @from means anything in @to. The map lives as long as both traces. */
gboolean sl_time_map_init (SlTimeMap *map, SlTrace *from, SlTrace *to, SlRange shown);
gint64 sl_time_map_apply (const SlTimeMap *map, gint64 time);
SlRange sl_time_map_apply_to_range (const SlTimeMap *map, SlRange range);
