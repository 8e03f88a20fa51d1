#pragma once

#include "analysis/build/sl-build-folder.h"
#include "analysis/sl-comparison.h"

/* One of the two things to compare: an open trace, or a file or folder that is yet to be read. */
typedef struct
{
  GFile *file;
  char *name;
  SlTrace *trace;
  SlBuildFolder *folder;
  GArray *notes;
} SlCompareSide;

/* @trace and its @notes, which are copied, may be NULL. */
SlCompareSide *sl_compare_side_new (GFile *file, SlTrace *trace, const GArray *notes);
void sl_compare_side_free (SlCompareSide *side);

/* Reads it unless it has a trace, and adds what reading skipped to @problems. It blocks. */
gboolean sl_compare_side_load (SlCompareSide *side,
                               SlProblems *problems,
                               SlJob *job,
                               GError **error);
SlRun sl_compare_side_get_run (const SlCompareSide *side);
