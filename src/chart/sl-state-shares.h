#pragma once

#include "chart/sl-canvas.h"
#include "chart/sl-viewport.h"

/* How the time of a lane of states divides among them. Zoomed out, the state that dominates each
 * column would hide the others, so they are stacked by their shares. */
typedef struct _SlStateShares SlStateShares;

/* NULL unless @thread has states of several kinds. */
SlStateShares *sl_state_shares_new (SlTrace *trace, SlThread *thread);
void sl_state_shares_free (SlStateShares *shares);

/* Paints nothing, and returns FALSE, if the states in view are few enough to be seen one by one. */
gboolean sl_state_shares_paint (const SlStateShares *shares,
                                SlCanvas *canvas,
                                const SlProjection *projection,
                                SlBox box);
