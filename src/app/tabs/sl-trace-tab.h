#pragma once

#include "app/tabs/sl-file-watch.h"
#include "app/tabs/sl-workspace.h"
#include "app/widgets/sl-task.h"
#include "recipe/sl-recipe.h"
#include "views/sl-view-state.h"

/* The tab of one file: loading, an error, or its trace with the changes made to it.
 *
 * Signals: "changed" whenever its title, trace or modified state may have; "loaded" after the file
 * was read, the first time or again, but not as it grows; "failed", with the GError, if the first
 * load gave no trace; "saved", with a GFile that the trace, a part of it or its view went to. */
#define SL_TYPE_TRACE_TAB (sl_trace_tab_get_type ())
G_DECLARE_FINAL_TYPE (SlTraceTab, sl_trace_tab, SL, TRACE_TAB, AdwBin)

/* Starts loading. @options may be NULL. */
SlTraceTab *sl_trace_tab_new (GFile *file,
                              const SlReadOptions *options,
                              SlArrangement *arrangement);
GFile *sl_trace_tab_get_file (SlTraceTab *tab);
void sl_trace_tab_add_banner (SlTraceTab *tab, SlBanner *banner);
SlFileWatch *sl_trace_tab_get_watch (SlTraceTab *tab);
const SlReadOptions *sl_trace_tab_get_options (SlTraceTab *tab);
char *sl_trace_tab_dup_title (SlTraceTab *tab);
gboolean sl_trace_tab_is_loading (SlTraceTab *tab);

/* Whether it has a trace, and that is more than the early picture of a large file's start. */
gboolean sl_trace_tab_is_whole (SlTraceTab *tab);

/* While it follows its file, it reads that again after each change, and takes its end for
 * unwritten. A change to the trace ends that. */
gboolean sl_trace_tab_can_follow (SlTraceTab *tab);
gboolean sl_trace_tab_is_following (SlTraceTab *tab);
void sl_trace_tab_set_following (SlTraceTab *tab, gboolean follows);

/* Each is NULL until the file is loaded. The view shows a new trace a moment after the tab has it.
 */
SlTrace *sl_trace_tab_get_trace (SlTraceTab *tab);
SlView *sl_trace_tab_get_view (SlTraceTab *tab);
SlWorkspace *sl_trace_tab_get_workspace (SlTraceTab *tab);

/* Reads the file again and drops all changes. What is on screen stays until that has succeeded. */
void sl_trace_tab_reload (SlTraceTab *tab);

/* Tries a saved view again, with @file for the first of its files that could not be found. */
void sl_trace_tab_locate (SlTraceTab *tab, GFile *file);

/* How it is being looked at, with the times of @trace, which is its current one or an earlier. */
SlViewState *sl_trace_tab_dup_state (SlTraceTab *tab, SlTrace *trace);

/* For a tab that has closed: stops its task and lets go of its traces. */
void sl_trace_tab_unload (SlTraceTab *tab);

/* Runs a task whose owner is the tab, under a progress bar with Cancel. A tab runs one at a time:
 * if it is busy, this says so, frees @data and returns FALSE. */
gboolean sl_trace_tab_start_task (SlTraceTab *tab,
                                  const char *activity,
                                  const SlTaskType *type,
                                  gpointer data);
gboolean sl_trace_tab_is_busy (SlTraceTab *tab);

/* NULL unless it is running a task of @type. */
gpointer sl_trace_tab_get_task_data (SlTraceTab *tab, const SlTaskType *type);

/* Replaces the trace in a way that can be undone. */
void sl_trace_tab_change_trace (SlTraceTab *tab, SlTrace *trace);
gboolean sl_trace_tab_can_undo (SlTraceTab *tab);
void sl_trace_tab_undo (SlTraceTab *tab);
gboolean sl_trace_tab_can_redo (SlTraceTab *tab);
void sl_trace_tab_redo (SlTraceTab *tab);

/* Whether no file holds the trace as it is now. */
gboolean sl_trace_tab_is_modified (SlTraceTab *tab);

/* @trace is NULL if @file holds only a part. */
void sl_trace_tab_note_saved (SlTraceTab *tab, GFile *file, SlTrace *trace, gboolean holds_notes);

/* A local file other than a view that holds the trace as it is now, or NULL. */
const char *sl_trace_tab_find_copy (SlTraceTab *tab);

/* Adds a reference to each GFile that it depends on: its own, and those that it was saved to. */
void sl_trace_tab_list_files (SlTraceTab *tab, GPtrArray *files);

/* @file was written anew, so it no longer holds what it did, and the options for reading it are
 * void. */
void sl_trace_tab_note_replaced (SlTraceTab *tab, GFile *file);

/* What the user has said about closing it although work would be lost. */
typedef enum
{
  SL_CLOSING_UNASKED,
  SL_CLOSING_ASKED,
  SL_CLOSING_ALLOWED,
} SlClosing;

SlClosing sl_trace_tab_get_closing (SlTraceTab *tab);
void sl_trace_tab_set_closing (SlTraceTab *tab, SlClosing closing);

/* Returns a new button on the error page, hidden at first. */
GtkWidget *sl_trace_tab_add_remedy (SlTraceTab *tab,
                                    const char *label,
                                    void (*clicked) (SlTraceTab *tab));
