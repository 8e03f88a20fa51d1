#pragma once

#include "analysis/build/sl-build-folder.h"

/* The output of `analyze --json` for a build, as one side of a comparison. */

gboolean sl_input_is_saved_report (SlInput *input);
SlBuildFolder *sl_saved_report_read (SlInput *input, SlJob *job, GError **error);
