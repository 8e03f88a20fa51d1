#pragma once

#include "model/sl-span.h"
#include "model/sl-types.h"

/* An object for one interval or instant, for lists and bindings. It keeps its trace alive.
 * Properties: name, category, start, duration, self, depth, unfinished, thread. */

SlInterval *sl_interval_new (SlTrace *trace, SlItem item);
