#pragma once

#include "io/sl-output.h"
#include "model/sl-scope.h"

typedef enum
{
  SL_LISTING_JSON_LINES,
  SL_LISTING_CSV,
} SlListingFormat;

/* Writes a row for each interval, instant and counter sample that reaches into @scope, in file
 * order, and then for each flow within it. A filter leaves the counters out. The trace must have
 * kept its text. */
gboolean sl_listing_write (SlTrace *trace,
                           SlScope scope,
                           SlListingFormat format,
                           SlOutput *output,
                           GError **error);
