#pragma once

#include "model/sl-item-set.h"
#include "model/sl-trace.h"

/* Sampled stacks. A thread has a lane for each kind of sample. Its spans are frames: one lasts
 * while successive samples share it and its callers. A frame's category is its place in the code,
 * if known. */

#define SL_MAX_STACK_DEPTH 1000

/* V8's name for a thread that has nothing to do. */
#define SL_IDLE_FRAME "(idle)"

typedef struct
{
  SlRange time;
  double weight;
  guint64 source;
  SlItem leaf; /* its parents are the callers */
} SlStackSample;

/* Those that were taken within @range, by time; none unless it is a lane of stacks. */
const SlStackSample *sl_thread_find_stack_samples (SlThread *thread, SlRange range, gsize *count);

/* The same, and the one whose time reaches into @range from before. */
const SlStackSample *sl_thread_find_reaching_stack_samples (SlThread *thread,
                                                            SlRange range,
                                                            gsize *count);

/* What the samples count, such as page faults. Their lengths then mean nothing, but are all alike.
 * NULL if they measure time. */
const char *sl_thread_get_sampled_event (SlThread *thread);

/* The name of the thread itself, without what its lane adds. */
const char *sl_thread_get_own_name (SlThread *thread);
