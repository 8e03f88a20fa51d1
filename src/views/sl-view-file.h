#pragma once

#include "recipe/sl-ingredients.h"
#include "views/sl-view-state.h"

/* A saved view: the files of a trace, how it was looked at, and its notes. All that takes a path
 * blocks. */

#define SL_VIEW_EXTENSION ".spanlane"

typedef struct
{
  char *name; /* for messages */
  char *folder;
  GArray *ingredients; /* may be empty */
  SlViewState *state;
  SlProblems *problems;
  gboolean has_changed; /* one of its files, as sl_view_file_load() found */
} SlViewFile;

/* It takes what it can from any text, which it may pad. Relative paths count from @folder. */
SlViewFile *sl_view_file_parse (GString *text, const char *name, const char *folder);
void sl_view_file_free (SlViewFile *view);

/* With a NULL @folder, paths are absolute. @ingredients may be NULL. */
char *sl_view_file_format (const GArray *ingredients, const SlViewState *state, const char *folder);

/* By its name, or else its start. It reads no pipe. */
gboolean sl_path_is_view (const char *path);

/* Fails only if the file cannot be read. */
SlViewFile *sl_view_file_read (const char *path, const char *name, SlJob *job, GError **error);

/* Saves a view of @trace. @copy may name a file that holds all of the trace, to stand in for inputs
 * that are no longer what they were. */
gboolean sl_view_file_write (SlTrace *trace,
                             const SlViewState *state,
                             const char *copy,
                             const char *path,
                             SlProblems *warnings,
                             SlJob *job,
                             GError **error);

/* A page that Spanlane saved has its view in one line of its head. The second is NULL for any other
 * file. */
char *sl_view_state_dup_page_line (const SlViewState *state);
SlViewState *sl_view_state_read_page (const char *path, SlJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlViewFile, sl_view_file_free)
