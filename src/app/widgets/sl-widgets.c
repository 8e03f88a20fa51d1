#include "app/widgets/sl-widgets.h"

#include <glib/gi18n.h>

#define DIALOG_MARGIN 20

void
sl_widget_set_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
sl_widget_set_tip (gpointer widget, const char *name)
{
  sl_widget_set_name (widget, name);
  gtk_widget_set_tooltip_text (widget, name);
}

void
sl_widget_mark_error (gpointer widget, gboolean is_wrong)
{
  (is_wrong ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, "error");
  gtk_accessible_update_state (
      widget, GTK_ACCESSIBLE_STATE_INVALID,
      is_wrong ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

/* The window that @widget is in, or that its dialog belongs to. */
static GtkWidget *
get_main_window (gpointer widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  while (root != NULL && !GTK_IS_APPLICATION_WINDOW (root))
    root = GTK_ROOT (gtk_window_get_transient_for (GTK_WINDOW (root)));
  return GTK_WIDGET (root);
}

void
sl_dialog_fit_size (gpointer dialog, int width, int height)
{
  GtkWidget *window = get_main_window (dialog);
  int room_across = gtk_widget_get_width (window);
  int room_down = gtk_widget_get_height (window);

  /* A file named on the command line can ask before the window has been laid out. */
  if (room_across == 0)
    gtk_window_get_default_size (GTK_WINDOW (window), &room_across, &room_down);
  gtk_window_set_default_size (dialog, MIN (width, room_across - 2 * DIALOG_MARGIN),
                               MIN (height, room_down - 2 * DIALOG_MARGIN));
}

void
sl_popover_point_at (gpointer popover, const graphene_rect_t *target)
{
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) target->origin.x, (int) target->origin.y,
                                                (int) target->size.width,
                                                (int) target->size.height });
}

void
sl_popover_open_at (GtkWidget *popover, gpointer parent, const graphene_rect_t *target)
{
  gtk_widget_set_parent (popover, parent);
  sl_popover_point_at (popover, target);
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
sl_widget_toast (gpointer widget, const char *text)
{
  if (get_main_window (widget) != NULL)
    gtk_widget_activate_action (get_main_window (widget), "window.toast", "s", text);
}

/* Given as a string, a long text makes GTK 4.8 wait for ever when it is pasted under X11. */
void
sl_widget_copy_bytes (gpointer widget, GBytes *text)
{
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", text);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

void
sl_widget_copy_text (gpointer widget, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  sl_widget_copy_bytes (widget, bytes);
  sl_widget_toast (widget, _ ("Copied"));
}

static void
forget_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

/* An answer may close the parent while GTK still holds the dialog, which would later touch it. */
AdwMessageDialog *
sl_message_dialog_new (gpointer widget, const char *heading, const char *body)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, body);

  g_signal_connect (dialog, "unrealize", G_CALLBACK (forget_parent), NULL);
  return ADW_MESSAGE_DIALOG (dialog);
}

void
sl_widget_report (gpointer widget, const char *heading, const GError *error)
{
  AdwMessageDialog *dialog;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      sl_widget_toast (widget, _ ("Cancelled; nothing was changed"));
      return;
    }
  dialog = sl_message_dialog_new (widget, heading, error->message);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

GtkEditable *
sl_filter_entry_new (const char *placeholder, GCallback on_changed, gpointer data)
{
  GtkEditable *entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", placeholder,
                                     "width-chars", 4, "max-width-chars", 18, NULL);

  sl_widget_set_name (entry, placeholder);
  g_signal_connect_swapped (entry, "changed", on_changed, data);
  return entry;
}

GtkWidget *
sl_pane_bar_new (void)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_add_css_class (bar, "pane-bar");
  return bar;
}

GtkWidget *
sl_heading_new (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "margin-start", 6, NULL);

  gtk_widget_add_css_class (label, "heading");
  return label;
}

GtkWidget *
sl_placeholder_new (const char *text)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                    "hexpand", TRUE, "vexpand", TRUE, "margin-start", 12, "margin-end", 12, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

gpointer
sl_widget_find_shown (gpointer widget, GType type) /* NOLINT(misc-no-recursion) */
{
  gpointer found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); found == NULL && child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      found = sl_widget_find_shown (child, type);
  return found;
}
