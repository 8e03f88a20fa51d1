#pragma once

#include "analysis/sl-flame.h"

/* The functions of sampled stacks, wherever they were called from. */

typedef struct
{
  SlTimeSum self;
  SlTimeSum total;   /* a call inside another of the same function does not count again */
  guint64 n_samples; /* in which it is innermost */
  const char *name;
  const char *place;
  SlItem longest;
} SlFunction;

/* SlFunction, by self time. */
GArray *sl_functions_list (const SlFlame *flame);
