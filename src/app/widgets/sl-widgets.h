#pragma once

#include <adwaita.h>

/* Small things that many widgets need. */

/* The name that screen readers give. The second also makes it the tooltip. */
void sl_widget_set_name (gpointer widget, const char *name);
void sl_widget_set_tip (gpointer widget, const char *name);

/* The first widget of @type that is on screen within @widget, or NULL. */
gpointer sl_widget_find_shown (gpointer widget, GType type);

/* Marks an entry whose text cannot be used, or takes the mark off. */
void sl_widget_mark_error (gpointer widget, gboolean is_wrong);

/* Gives a dialog this size, or less if its main window is smaller. */
void sl_dialog_fit_size (gpointer dialog, int width, int height);

/* Opens a new popover at @target in @parent, which must unparent it. */
void sl_popover_open_at (GtkWidget *popover, gpointer parent, const graphene_rect_t *target);
void sl_popover_point_at (gpointer popover, const graphene_rect_t *target);

/* Shows @text, which is not markup, as a toast in @widget's window. */
void sl_widget_toast (gpointer widget, const char *text);

/* Puts @text on the clipboard. The second also says so. */
void sl_widget_copy_bytes (gpointer widget, GBytes *text);
void sl_widget_copy_text (gpointer widget, const char *text);

/* A dialog over @widget's window. Neither text is markup, and both may be NULL. */
AdwMessageDialog *sl_message_dialog_new (gpointer widget, const char *heading, const char *body);

/* Tells the user in a dialog that something failed. A cancellation gets a toast only. */
void sl_widget_report (gpointer widget, const char *heading, const GError *error);

/* The row of controls at the top of a pane, and a title that takes its spare width. */
GtkWidget *sl_pane_bar_new (void);
GtkWidget *sl_heading_new (const char *text);

/* A search entry that calls @on_changed, with @data, on every edit. */
GtkEditable *sl_filter_entry_new (const char *placeholder, GCallback on_changed, gpointer data);

/* A dimmed, wrapping label in the middle of its space. */
GtkWidget *sl_placeholder_new (const char *text);
