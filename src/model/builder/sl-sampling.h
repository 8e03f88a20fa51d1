#pragma once

#include "model/builder/sl-builder.h"
#include "model/sl-stacks.h"

/* How a reader adds sampled stacks to the current document. */

#define SL_EMPTY_STACK 0

/* In place of a sample's end. The first is for a sampler that never pauses. */
#define SL_UNTIL_NEXT_SAMPLE G_MININT64
#define SL_FOR_ONE_PERIOD (G_MININT64 + 1)

typedef struct
{
  gint64 start;
  gint64 end;
  double weight;
  guint64 source; /* the builder sets it */
  guint32 lane;   /* that of the thread's work */
  guint32 stack;
  guint32 event;  /* a string number: what the sampler counts, unless that is time */
  guint32 period; /* the sampler's, or 0 if it does not say */
} SlRawStackSample;

/* Returns the stack in which @callers has called a function. Its @name and @place are string
 * numbers. Past the limit of depth, it takes the place of its caller. */
guint32 sl_builder_add_frame (SlBuilder *builder, guint32 callers, guint32 name, guint32 place);

/* Adds all samples of one source, once the document's length is known. It reorders them. Fails if
 * that passes a limit. */
gboolean sl_builder_add_stack_samples (SlBuilder *builder, SlVector *samples, GError **error);
