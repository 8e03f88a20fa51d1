#pragma once

#include "app/sl-view.h"
#include "folders/sl-build-folder.h"

/* A build in the window, and where its occurrences are: in a folder's files, or in one view. */
typedef struct
{
  SlBuild *build;
  SlAxis axis;

  SlBuildFolder *folder;
  GWeakRef page; /* a widget of the window in which its files open */

  SlView *view;
  SlTrace *trace;
  SlRange range;
} SlBuildSource;

SlBuildSource *sl_build_source_new_for_folder (SlBuildFolder *folder, gpointer page);
SlBuildSource *sl_build_source_new_for_view (SlBuild *build, SlView *view, SlRange range);
SlBuildSource *sl_build_source_ref (SlBuildSource *source);
void sl_build_source_unref (SlBuildSource *source);

/* The longest SlOccurrence of a row, or NULL if the job was cancelled. Any thread may call it. */
GArray *sl_build_source_find (SlBuildSource *source,
                              SlSubject subject,
                              const SlBuildRow *row,
                              SlJob *job);

/* Shows a file's timeline, zoomed to @occurrence unless that is NULL. */
void sl_build_source_show (SlBuildSource *source, guint file, const SlOccurrence *occurrence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuildSource, sl_build_source_unref)
