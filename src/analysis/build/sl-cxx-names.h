#pragma once

#include "producers/sl-demangle.h"

/* @name with each list of template arguments replaced by "<$>". A symbol that is still mangled ends
 * at its first list. */
char *sl_cxx_fold_arguments (const char *name);
