#pragma once

#include "model/sl-trace.h"

/* Steps from one item to another. Each returns SL_NO_ITEM if there is nowhere to go. */

SlItem sl_neighbour_in_row (SlTrace *trace, SlItem item, gboolean later);
SlItem sl_neighbour_first_child (SlTrace *trace, SlItem item);

/* The item of a thread's top row that is nearest to @time. */
SlItem sl_neighbour_in_thread (SlTrace *trace, SlThread *thread, gint64 time);

/* Appends, as gsize, the numbers of the flows that start or end at @item. */
void sl_neighbour_find_flows (SlTrace *trace, SlItem item, SlVector *flows);
