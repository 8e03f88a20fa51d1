#pragma once

#include "chart/sl-chart.h"

/* Chooses which lanes to fold, so that a chart suits a height. Each returns a new reference. */

/* For a first look: every kind of lane that matters starts within @height, if that can be. */
SlChart *sl_fold_for_screen (SlChart *chart, double height);

/* For a picture: all of it is within @height. Deep lanes are shortened first, if @may_shorten, or
 * else collapsed. Then processes are collapsed, and in the end the last ones are hidden. */
SlChart *sl_fold_to_fit (SlChart *chart, double height, gboolean may_shorten);

/* The height of its tracks with the lowest rows. */
double sl_fold_measure (const SlChart *chart);

/* For lanes that are all alike: gives each as many rows as fit @height, or else one. */
SlChart *sl_fold_evenly (SlChart *chart, double height);
