#pragma once

#include "readers/sl-read-options.h"

/* Keeps a command from writing over what it reads, under whatever name. @inputs are the
 * NULL-terminated paths, with "-" for standard input. Both are FALSE after a message. */

/* @output may be none of the inputs. */
gboolean sl_output_guard_all (const char *output, char **inputs);

/* For a trace that is saved where the user said: it may replace an input of its own format. */
gboolean sl_output_guard_save (const char *output, char **inputs, const SlReadOptions *options);
