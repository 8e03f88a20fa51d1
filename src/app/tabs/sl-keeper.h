#pragma once

#include "app/tabs/sl-opening.h"
#include "app/tabs/sl-workspace.h"

/* Remembers how a tab's trace is looked at, for the file that it came from and for each that it was
 * saved to. It writes a moment after any change, and when the tab goes. */
#define SL_TYPE_KEEPER (sl_keeper_get_type ())
G_DECLARE_FINAL_TYPE (SlKeeper, sl_keeper, SL, KEEPER, GObject)

/* A view as @opening says that it was left. */
SlView *sl_keeper_restore_view (const SlOpening *opening);

/* It must go before @workspace does. */
SlKeeper *sl_keeper_new (SlView *view, SlWorkspace *workspace);

/* From now on it is about what @opening has read, and nothing else. */
void sl_keeper_note_opened (SlKeeper *keeper, const SlOpening *opening);
void sl_keeper_note_saved (SlKeeper *keeper, GFile *file, SlTrace *trace, gboolean holds_notes);

/* The fingerprint that @file had when it was read. NULL if there are no notes on it. */
char *sl_keeper_dup_noted (SlKeeper *keeper, GFile *file);

/* For a view or page that was read again: adds the notes that it holds now. */
void sl_keeper_add_notes (SlKeeper *keeper, const SlViewState *state);

/* With its times as they are in @trace, which is the view's or another version of it. */
SlViewState *sl_keeper_dup_state (SlKeeper *keeper, SlTrace *trace);

/* Whether the user has done anything with the view. */
gboolean sl_keeper_is_touched (SlKeeper *keeper);

/* Does not wait for its moment. */
void sl_keeper_keep (SlKeeper *keeper);
