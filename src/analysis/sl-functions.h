#pragma once

#include "analysis/sl-flame.h"
#include "base/sl-json.h"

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

/* The name of the file in a place, which outlasts edits and moves as its line and folder do not. */
SlSlice sl_place_get_file (const char *place);

/* SlFunction, by self time. @by_file joins the namesakes of one file. */
GArray *sl_functions_list (const SlFlame *flame, gboolean by_file);
