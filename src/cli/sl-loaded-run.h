#pragma once

#include "analysis/sl-run.h"
#include "cli/sl-command.h"

/* What `analyze` and `diff` read: a run that owns its name, and its trace or folder. */
typedef SlRun SlLoadedRun;

/* Loads the NULL-terminated @paths and prints the warnings. Any failure has had its message. */
SlExit sl_loaded_run_load (SlLoadedRun *run, SlInvocation *invocation, char **paths);

/* The same for one side of a comparison, which may be the saved report of a build. */
SlExit sl_loaded_run_load_side (SlLoadedRun *run, SlInvocation *invocation, char *path);
void sl_loaded_run_clear (SlLoadedRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlLoadedRun, sl_loaded_run_clear)
