#pragma once

#include "model/sl-document.h"

/* The top-level members of the documents that are being saved, as strict JSON. */

GArray *sl_members_new (void);
void sl_members_add (GArray *members, const char *file, SlSlice key, SlSlice value);

/* Moves the last @count to the front, so that they win a clash. */
void sl_members_favor_last (GArray *members, guint count);

/* Appends the members, with @before and @after around each, and forgets them. */
void sl_members_write (GArray *members, const char *before, const char *after, GString *out);

/* Appends a comma and a member for each key. Lists are joined and objects merged; on a clash the
 * first wins, with a warning. */
void sl_members_write_merged (GArray *members, SlProblems *warnings, GString *out);
