#pragma once

#include "readers/sl-provenance.h"
#include "recipe/sl-recipe.h"

/* A recipe that can be written down: the files that a trace is made of, in order. */
typedef struct
{
  SlProvenance *file;
  GArray *placements; /* SlPlacement, for each of its documents; it may be empty */
} SlIngredient;

/* A list is a GArray of SlIngredient. The second adds one without placements, and returns it. */
GArray *sl_ingredients_new (void);
SlIngredient *sl_ingredients_add (GArray *ingredients, SlProvenance *file);

/* NULL if some of @trace cannot be read again, as from a pipe. */
GArray *sl_ingredients_of (SlTrace *trace);

/* The first must not be merged counters. It blocks. */
SlTrace *sl_ingredients_load (const GArray *ingredients,
                              SlLoadFlags flags,
                              SlJob *job,
                              GError **error);
