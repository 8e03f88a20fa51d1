#pragma once

#include "model/sl-scope.h"

/* The jobs of a ninja build, and what the build waits for. */

typedef struct
{
  const char *name;
  SlItem item;
  SlRange range;
  gint64 weighted; /* each moment is shared equally among the jobs then running */
  gint64 alone;    /* the time in which nothing else ran */
} SlBuildJob;

gboolean sl_span_is_job (SlTrace *trace, const SlSpan *span);
gboolean sl_process_runs_jobs (SlProcess *process);
gboolean sl_trace_has_jobs (SlTrace *trace);

/* SlBuildJob, cut to @scope, by weighted time descending. */
GArray *sl_trace_dup_jobs (SlTrace *trace, SlScope scope);
