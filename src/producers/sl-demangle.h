#pragma once

#include <glib.h>

/* The C++ name of an Itanium symbol, as on Linux and macOS. Anything else is copied, and so is a
 * symbol whose name would be absurdly long. */
char *sl_cxx_demangle (const char *symbol);

/* A longer symbol takes a thread of its own, which is too slow for painting. */
#define SL_SHORT_SYMBOL_LENGTH 1000
