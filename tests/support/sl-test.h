#pragma once

#include "filter/sl-filter.h"
#include "recipe/sl-recipe.h"

/* Starts a GLib test program whose warnings are fatal. */
void sl_test_init (int *argc, char ***argv);

/* The path of a file under tests/. */
const char *sl_test_get_path (const char *relative);

/* Opens @length bytes as a file called "test", with its text kept. @options may be NULL. */
SlTrace *sl_test_try_load (const char *bytes,
                           gssize length,
                           const SlReadOptions *options,
                           GError **error);

/* Loads JSON written with ' for ", and asserts that it opens. */
SlTrace *sl_test_load (const char *json);

/* The first item called @name. It asserts that there is one. */
SlItem sl_test_find (SlTrace *trace, const char *name);

/* Parses and applies a filter. @error may be NULL, and then there must be none. */
SlItemSet *sl_test_filter (SlTrace *trace, const char *text, SlFilterFlags flags, GError **error);
