#pragma once

#include "io/sl-input.h"

/* Files that users will try and that Spanlane cannot read. Each function fails for such a file,
 * with its kind and what to do. The code is SL_ERROR_INVALID for another tool's recording, and
 * SL_ERROR_NOT_A_TRACE for anything else. */

/* By the bytes that its kind starts with, or because it is not text. */
gboolean sl_foreign_check_start (SlInput *input, GError **error);

/* By the look of its text, which is a guess that the user's options overrule. */
gboolean sl_foreign_check_text (SlInput *input, GError **error);
