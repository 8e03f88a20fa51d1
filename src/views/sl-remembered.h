#pragma once

#include "views/sl-view-file.h"

/* How each file was left. It is kept as a view file in the user's state folder. */

typedef struct
{
  SlViewState *state;    /* NULL if nothing is remembered */
  gboolean has_changed;  /* the file is no longer the one that was left */
  gboolean has_moved;    /* it was left with notes, under a path that is gone */
  SlReadOptions options; /* that it was read with, unless it has changed */
} SlRemembered;

/* It waits for what is being kept, and blocks. */
void sl_remembered_recall (SlRemembered *remembered, const SlProvenance *file);
void sl_remembered_clear (SlRemembered *remembered);

/* Keeps @state, which it takes, in the background. Notes that are in neither it nor @known, which
 * are those that the caller last kept or recalled, came from another window and stay. With
 * @only_for_notes, a file without notes is forgotten. A NULL fingerprint is taken from the file. */
void sl_remembered_keep (SlProvenance *file,
                         SlViewState *state,
                         const GArray *known,
                         gboolean only_for_notes);

/* Blocks until all is written. */
void sl_remembered_flush (void);

/* Why the last notes could not be kept, once; else NULL. */
GError *sl_remembered_take_error (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlRemembered, sl_remembered_clear)
