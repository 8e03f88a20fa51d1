#pragma once

#include "readers/sl-format.h"

/* Hands a file to the reader of its format. */

/* Adds the documents that @input holds. A table that needs more options fails with
 * SL_ERROR_AMBIGUOUS. Each trace of an archive takes a group, from that of @options on. */
gboolean sl_open_input (SlLoader *loader,
                        SlInput *input,
                        const SlReadOptions *options,
                        GError **error);

/* Whether @input is, or holds, a table that opens without a mapping. It uses up an archive. */
gboolean sl_open_finds_known_table (SlInput *input, const SlReadOptions *options, SlJob *job);
