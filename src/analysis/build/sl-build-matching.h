#pragma once

#include "analysis/build/sl-build.h"

/* Makes the names of two builds meet. A path map is a list of texts such as "/old=/new". */

gboolean sl_path_map_entry_is_valid (const char *entry);

/* If most of a project's headers lie in another folder in @after, the entry that moves them there.
 * Else NULL. */
char *sl_builds_guess_path_map (SlBuild *before, SlBuild *after);

/* The sums of @build, with its paths moved by @path_map, which may be NULL, and its headers spelled
 * as in @other. A row is left out if it may only have been cut from the report that @other is. */
SlBuild *sl_build_dup_matched (SlBuild *build, SlBuild *other, const char *const *path_map);

/* Whether it was read from a report that may lack rows. */
gboolean sl_build_is_partial (SlBuild *build);
