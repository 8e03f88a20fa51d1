#pragma once

#include "model/sl-reader.h"

/* Reads one JSON document into a builder, on every core.
 *
 * Blocks are cut where an event seems to start, and decoded on that guess, in parallel. They are
 * then added in order. If the previous block did not in fact end between two events, the guess is
 * thrown away and the block is decoded again after the leftover text. So the result is always that
 * of a single pass. */

/* The most text that may pass without an event or top-level value ending. */
#define SL_MAX_EVENT_SIZE ((gsize) 512 * 1000 * 1000)

gboolean sl_pipeline_run (const SlReading *reading, GError **error);
