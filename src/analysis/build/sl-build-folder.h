#pragma once

#include "analysis/build/sl-build.h"
#include "analysis/build/sl-json-files.h"
#include "recipe/sl-recipe.h"

/* The build whose time traces lie in some folders and files. It never changes. */
typedef struct
{
  char *name;
  SlBuild *build;
  GArray *files;        /* SlNamedFile, by the build's file numbers */
  SlProblems *problems; /* with the files that are damaged */
  guint n_passed_over;  /* JSON files that are no time traces */
  guint n_damaged;
  SlReadOptions options;
  SlTrace *log; /* the jobs of its ninja log, or NULL */
} SlBuildFolder;

/* Reads the time traces in and below @roots, which are SlNamedFile, in parallel. It fails if there
 * is none, with SL_ERROR_NOT_A_TRACE if a ninja log could be shown instead. */
SlBuildFolder *sl_build_folder_read (const GArray *roots,
                                     const SlReadOptions *options,
                                     SlJob *job,
                                     GError **error);

/* A folder of sums alone, which has no files to read again. It takes @build. */
SlBuildFolder *sl_build_folder_new (const char *name, SlBuild *build);
SlBuildFolder *sl_build_folder_ref (SlBuildFolder *folder);
void sl_build_folder_unref (SlBuildFolder *folder);

/* Whether @roots are a build and not parts of one timeline: there is a folder among them, or they
 * are several and the first trace is clang's. */
gboolean sl_roots_are_build (const GArray *roots, const SlReadOptions *options);

/* The longest SlOccurrence of a row. The files are read again, because a build keeps only sums.
 * NULL if the job was cancelled. */
GArray *sl_build_folder_find_occurrences (SlBuildFolder *folder,
                                          SlSubject subject,
                                          const SlBuildRow *row,
                                          SlJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuildFolder, sl_build_folder_unref)
