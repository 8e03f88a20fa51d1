#pragma once

#include "app/sl-task.h"
#include "app/sl-workspace.h"
#include "formats/sl-open.h"

/* The tab of one file: loading, an error, or its trace with the changes made to it.
 *
 * Signals: "changed" whenever its title, trace or modified state may have; "loaded" after the file
 * was read, the first time or again; "failed", with the GError, if the first load gave no trace. */
#define SL_TYPE_PAGE (sl_page_get_type ())
G_DECLARE_FINAL_TYPE (SlPage, sl_page, SL, PAGE, AdwBin)

/* Starts loading. @options may be NULL. */
SlPage *sl_page_new (GFile *file, const SlReadOptions *options, SlArrangement *arrangement);
GFile *sl_page_get_file (SlPage *page);
const SlReadOptions *sl_page_get_options (SlPage *page);
char *sl_page_dup_title (SlPage *page);
gboolean sl_page_is_loading (SlPage *page);

/* Each is NULL until the file is loaded. The view shows a new trace a moment after the page has it.
 */
SlTrace *sl_page_get_trace (SlPage *page);
SlView *sl_page_get_view (SlPage *page);
SlWorkspace *sl_page_get_workspace (SlPage *page);

/* Reads the file again and drops all changes. What is on screen stays until that has succeeded. */
void sl_page_reload (SlPage *page);

/* For a tab that has closed: stops its task and lets go of its traces. */
void sl_page_unload (SlPage *page);

/* Runs a task whose owner is the page, under a progress bar with Cancel. A page runs one at a time:
 * if it is busy, this says so, frees @data and returns FALSE. */
gboolean sl_page_start_task (SlPage *page,
                             const char *activity,
                             const SlTaskType *type,
                             gpointer data);
gboolean sl_page_is_busy (SlPage *page);
void sl_page_cancel_task (SlPage *page);

/* Replaces the trace in a way that can be undone. */
void sl_page_change_trace (SlPage *page, SlTrace *trace);
gboolean sl_page_can_undo (SlPage *page);
void sl_page_undo (SlPage *page);

/* Whether no file holds the trace as it is now. */
gboolean sl_page_is_modified (SlPage *page);
void sl_page_note_saved (SlPage *page, GFile *file, SlTrace *trace);

/* Adds a reference to each GFile that it depends on: its own, and those that it was saved to. */
void sl_page_list_files (SlPage *page, GPtrArray *files);

/* @file was written anew, so it no longer holds what it did, and the options for reading it are
 * void. */
void sl_page_note_replaced (SlPage *page, GFile *file);

/* Puts a banner above the trace, or a button on the error page. */
void sl_page_add_banner (SlPage *page, GtkWidget *banner);
void sl_page_add_remedy (SlPage *page, GtkWidget *button);
