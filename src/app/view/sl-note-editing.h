#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* A popover for the note at @time, which it makes if there is none. Each keystroke goes into @view.
 * The caller gives it a parent, and lets go of it when the trace changes. */
GtkWidget *sl_note_editor_new (SlView *view, SlRange time);

/* If the note had words, a toast in @widget's window offers to bring it back. */
void sl_view_remove_note (SlView *view, SlRange time, GtkWidget *widget);

/* Those with a name or a text stay. */
void sl_view_remove_bare_markers (SlView *view);

/* Whether it is such an editor, and its note has not moved or gone. */
gboolean sl_popover_edits_a_note (GtkWidget *popover);
