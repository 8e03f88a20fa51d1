#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"

typedef enum
{
  SL_ORDER_NAME,
  SL_ORDER_START,
  SL_ORDER_DURATION,
  SL_ORDER_SELF,
  SL_ORDER_LANE,
  SL_ORDER_CATEGORY,
} SlOrderBy;

typedef struct
{
  const SlItemSet *within; /* narrows the scope further; may be NULL */
  SlScope scope;
  gboolean with_instants;
  SlOrderBy order_by;
  gboolean descending;
} SlItemOrder;

/* Fills @items, an empty vector of SlItem, with the chosen ones in order. Ties stay in the order of
 * lanes and rows. It stays empty if the job is cancelled. */
void sl_item_order_apply (const SlItemOrder *order, SlTrace *trace, SlJob *job, SlVector *items);

/* Where @item is among @items, or G_MAXUINT. */
guint sl_items_find (const SlVector *items, SlItem item);
