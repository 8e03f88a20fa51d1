#pragma once

#include "analysis/build/sl-shared-files.h"
#include "analysis/sl-key-figures.h"
#include "analysis/sl-run.h"

typedef struct
{
  SlReport *report;
  const char *length_summary;
  GArray *changes;         /* SlFigureChange */
  SlTimeSum before_length; /* of a build, its compile time */
  SlTimeSum after_length;
  SlSharedFiles before_files;
  SlSharedFiles after_files;
} SlComparison;

/* @path_map is for builds, as in sl-build-matching.h; what it leaves open is guessed.
 * Fails if the two cannot be compared, or the job was cancelled. */
SlComparison *sl_comparison_new (const SlRun *before,
                                 const SlRun *after,
                                 const char *const *path_map,
                                 SlJob *job,
                                 GError **error);
void sl_comparison_free (SlComparison *comparison);

/* @format, which takes two lengths and their difference as three %s. */
char *sl_comparison_describe (const SlComparison *comparison,
                              const char *format,
                              SlTimeSum before,
                              SlTimeSum after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlComparison, sl_comparison_free)
