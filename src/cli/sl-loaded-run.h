#pragma once

#include "analysis/sl-comparison.h"
#include "cli/sl-command.h"
#include "folders/sl-build-folder.h"

/* What `analyze` and `diff` read: a trace, or else a build. */
typedef struct
{
  SlTrace *trace;
  SlBuildFolder *folder;
  SlRange range;
} SlLoadedRun;

/* Loads the NULL-terminated @paths and prints the warnings. Any failure has had its message. */
SlExit sl_loaded_run_load (SlLoadedRun *run, SlInvocation *invocation, char **paths);
void sl_loaded_run_clear (SlLoadedRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlLoadedRun, sl_loaded_run_clear)
