#pragma once

#include "analysis/build/sl-build-folder.h"
#include "model/sl-scope.h"
#include "producers/sl-producers.h"
#include "report/sl-report.h"

/* What is analyzed: a scope of a trace, or else a build folder. It owns nothing. */
typedef struct
{
  const char *name;
  SlTrace *trace;
  SlBuildFolder *folder;
  SlScope scope;
  guint max_rows; /* to keep of a ranking that has no natural end */
} SlRun;

static inline SlTimeContext
sl_run_get_times (const SlRun *run)
{
  return (SlTimeContext){ run->trace != NULL ? sl_trace_get_axis (run->trace)
                                             : sl_build_get_axis (run->folder->build),
                          run->trace };
}

static inline gboolean
sl_run_is_build (const SlRun *run)
{
  return run->trace == NULL || sl_trace_has_producer (run->trace, &sl_producer_clang);
}

static inline const SlProblems *
sl_run_get_problems (const SlRun *run)
{
  return run->trace != NULL ? sl_trace_get_problems (run->trace) : run->folder->problems;
}
