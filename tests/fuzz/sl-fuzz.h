#pragma once

#include "support/sl-test.h"

/* What each target defines, for libFuzzer and for the replay driver. */
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Opens the bytes as a file. If they hold a trace, it goes on to use that in every way that the
 * programs do, and asserts what must hold for any trace. @options may be NULL. */
void sl_fuzz_open (const guint8 *data, gsize size, const SlReadOptions *options);
