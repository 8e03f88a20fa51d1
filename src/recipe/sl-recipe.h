#pragma once

#include "recipe/sl-combine.h"
#include "recipe/sl-open.h"

/* What a trace is made of: files that are yet to be read, or documents that were. A trace never
 * changes, so a change is a recipe with the old one's documents, which reads no file. */
typedef struct _SlRecipe SlRecipe;

SlRecipe *sl_recipe_new (void);
void sl_recipe_free (SlRecipe *recipe);

/* @file is NULL for standard input. Messages call it @name. */
void sl_recipe_add_file (SlRecipe *recipe,
                         GFile *file,
                         const char *name,
                         const SlReadOptions *options);

/* Gives the documents of the file that was added last their time bases and offsets, as
 * sl_loader_preset() does. The recipe's files are then not aligned. */
void sl_recipe_place_file (SlRecipe *recipe, GArray *placements);

/* A file that is open already. It must outlive the recipe. */
void sl_recipe_add_input (SlRecipe *recipe, SlInput *input, const SlReadOptions *options);

/* How its files meet, by default SL_ALIGN_ORIGINS. @offsets is as for sl_combine_place_groups(). */
void sl_recipe_align (SlRecipe *recipe, SlAlignment alignment, char *const *offsets);

/* The documents of a trace that kept its text, moved by @shift. Its ids stay apart from those of
 * the earlier ones. A trace in cycles gets @clock_hz, unless that is 0. */
void sl_recipe_add_trace (SlRecipe *recipe, SlTrace *trace, SlTimeSum shift, guint64 clock_hz);
void sl_recipe_add_document (SlRecipe *recipe, SlDocument *document, SlPlacement placement);

/* Documents come before files. It blocks. */
SlTrace *sl_recipe_load (SlRecipe *recipe, SlLoadFlags flags, SlJob *job, GError **error);

/* Each loads a recipe of one file. */
SlTrace *sl_load_file (GFile *file,
                       const char *name,
                       const SlReadOptions *options,
                       SlLoadFlags flags,
                       SlJob *job,
                       GError **error);
SlTrace *sl_load_input (SlInput *input,
                        const SlReadOptions *options,
                        SlLoadFlags flags,
                        SlJob *job,
                        GError **error);

/* @trace with another unit and clock rate, for the part @only or, if that is NULL, for all. */
SlTrace *sl_load_with_time_base (SlTrace *trace,
                                 const SlPart *only,
                                 SlTimeBase time_base,
                                 SlJob *job,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlRecipe, sl_recipe_free)
