#pragma once

#include "analysis/build/sl-build.h"
#include "report/sl-report.h"

/* How the files of one build relate to those of another. */
typedef struct
{
  guint count;          /* of those that both have */
  SlTimeSum length;     /* their compile time */
  GPtrArray *unmatched; /* the names of the others, sorted; NULL if files were not matched */
} SlSharedFiles;

/* One file of either build. */
typedef struct
{
  const char *name;
  SlTimeSum times[2]; /* before and after */
  gboolean is_absent[2];
} SlFileChange;

/* Files match by their paths. Folders above all files of one side are left out where more match
 * then, as the top folder of an archive is. Names and times are @report's. Returns an SlFileChange
 * for each, the largest change first. */
GArray *sl_match_files (SlBuild *before,
                        SlBuild *after,
                        SlReport *report,
                        SlSharedFiles *before_files,
                        SlSharedFiles *after_files);
