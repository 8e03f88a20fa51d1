#pragma once

#include "io/sl-input.h"
#include "model/builder/sl-builder.h"

/* Reads one JSON document into a builder, on every core.
 *
 * Blocks are cut where an event seems to start, and decoded on that guess, in parallel. They are
 * then added in order. If the previous block did not in fact end between two events, the guess is
 * thrown away and the block is decoded again after the leftover text. So the result is always that
 * of a single pass. */

#define SL_DEFAULT_BLOCK_SIZE ((gsize) 512 << 10)

/* The most text that may pass without an event or top-level value ending. */
#define SL_MAX_EVENT_SIZE ((gsize) 512 * 1000 * 1000)

typedef struct
{
  SlInput *input;
  SlBuilder *builder;
  SlPart *part;
  SlText *kept_text; /* receives the text, unless it is NULL */
  SlJob *job;
  gsize block_size;
} SlPipelineSetup;

gboolean sl_pipeline_run (const SlPipelineSetup *setup, GError **error);
