#pragma once

#include "readers/tables/sl-mapping.h"

/* Holds a table's first rows back until they have shown the order of its dates, and whether its
 * tasks are few enough for a row each. */
typedef struct
{
  SlConversion *conversion;
  SlMapping *mapping;
  GPtrArray *rows;
  guint64 memory;
  guint votes[SL_DATE_ORDER_MDY + 1];
  const SlRow *doubtful_row; /* the first with a date that needs an order */
  guint doubtful_column;
} SlLookAhead;

SlLookAhead sl_look_ahead_new (SlConversion *conversion, SlMapping *mapping);
void sl_look_ahead_clear (SlLookAhead *ahead);

/* Reads rows until it knows enough, and sets the order of dates or fails the conversion. Returns
 * whether those are all the rows, and have few different names. */
gboolean sl_look_ahead_run (SlLookAhead *ahead);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlLookAhead, sl_look_ahead_clear)
