#pragma once

#include "app/widgets/sl-banner.h"
#include "base/sl-job.h"

/* Shows a banner when a tab's file is no longer the one that was read. */
#define SL_TYPE_FILE_WATCH (sl_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (SlFileWatch, sl_file_watch, SL, FILE_WATCH, GObject)

/* @banner and @tab_job, the slot of the tab's task, must outlive it. */
SlFileWatch *sl_file_watch_new (GFile *file, SlBanner *banner, SlJob *const *tab_job);

/* Takes the file as it is now for known, as it is about to be read. */
void sl_file_watch_accept (SlFileWatch *watch);

/* The tab has just saved its whole trace to @file, which may be its own file under any name. */
void sl_file_watch_note_saved (SlFileWatch *watch, GFile *file);

/* From now on, a change calls @callback with @data and shows no banner. NULL ends that. Where
 * monitors are blind, it then looks every second. */
void sl_file_watch_divert (SlFileWatch *watch, GCallback callback, gpointer data);

/* Of the file as it was last seen. NULL if it is no regular file. */
const char *sl_file_watch_get_stamp (SlFileWatch *watch);

/* Looks soon. Monitors miss changes on a network drive and behind the portal. */
void sl_file_watch_check (SlFileWatch *watch);
