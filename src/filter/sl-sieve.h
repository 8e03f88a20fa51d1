#pragma once

#include "base/sl-job.h"
#include "model/sl-item-set.h"
#include "model/sl-trace.h"

/* The items whose arguments may have @word in any case, judged by the kept text without parsing it.
 * No other item has it. NULL stands for all. */
SlItemSet *sl_sieve_items (SlTrace *trace, const char *word, SlJob *job);
