#pragma once

#include "analysis/sl-build.h"
#include "analysis/sl-kernels.h"
#include "analysis/sl-lane-use.h"

/* Every table that applies to a range of one trace. It never changes. */
typedef struct
{
  SlLaneUse *use;
  GArray *overlaps;
  SlBuild *build;  /* NULL unless the trace is clang's */
  GArray *kernels; /* NULL unless it is an AI Engine's */
} SlExamination;

/* @chosen holds the threads for the tables on lanes, and is NULL for all. NULL if the job was
 * cancelled. */
SlExamination *sl_examination_new (SlTrace *trace,
                                   const GPtrArray *chosen,
                                   SlRange range,
                                   guint max_gaps,
                                   SlJob *job);
SlExamination *sl_examination_ref (SlExamination *examination);
void sl_examination_unref (SlExamination *examination);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlExamination, sl_examination_unref)
