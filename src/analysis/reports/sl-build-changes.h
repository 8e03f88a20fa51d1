#pragma once

#include "analysis/build/sl-shared-files.h"

/* What a comparison of two builds has beyond its tables by name. @files holds SlFileChange. */

/* Puts the table by file after the first table of @comparison. */
void sl_report_add_file_changes (SlReport *comparison, const GArray *files);

/* A sentence on what accounts for much of the change from @before to @after, or NULL. @files may be
 * NULL. */
char *sl_build_change_dup_cause (SlReport *comparison,
                                 const GArray *files,
                                 SlBuild *before,
                                 SlBuild *after);
