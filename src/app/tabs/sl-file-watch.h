#pragma once

#include "app/tabs/sl-trace-tab.h"

/* Shows a banner on @tab when its file is no longer the one that was read. */
void sl_file_watch_start (SlTraceTab *tab);

/* Takes the file as it is now for known, as it is about to be read. */
void sl_file_watch_accept (SlTraceTab *tab);

/* The tab has just saved its whole trace to @file, which may be its own file under any name. */
void sl_file_watch_note_saved (SlTraceTab *tab, GFile *file);

/* Looks now. Monitors miss changes behind a link, on a network drive and behind the portal. */
void sl_file_watch_check (SlTraceTab *tab);
