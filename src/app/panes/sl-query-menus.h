#pragma once

#include <gtk/gtk.h>

#include "app/view/sl-view.h"

/* Buttons whose menus offer queries to the action "query.load": examples that suit the view's
 * trace, and those that were run lately in any window. */
GtkWidget *sl_query_examples_button_new (SlView *view);
GtkWidget *sl_query_history_button_new (void);

/* Keeps nothing while the desktop's file history is off. */
void sl_query_history_add (const char *sql);
void sl_query_history_clear (void);

/* As the menu loads it. */
char *sl_query_example_dup_text (guint index);
