#pragma once

#include <glib.h>

/* The C++ name of an Itanium symbol, as on Linux and macOS. Anything else is copied, and so is a
 * symbol whose name would be absurdly long. */
char *sl_cxx_demangle (const char *symbol);

/* @name with each list of template arguments replaced by "<$>". */
char *sl_cxx_fold_arguments (const char *name);
