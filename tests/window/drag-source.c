#include <gtk/gtk.h>

/* drag-source FILE...: a window from which those files can be dragged, as from a file manager.
 * It prints a line when a drag begins. */

static void
on_begin (void)
{
  g_print ("dragging\n");
}

int
main (int argc, char **argv)
{
  GtkWidget *window;
  GtkWidget *label;
  GtkDragSource *source;
  GSList *files = NULL;

  gtk_init ();
  for (int i = 1; i < argc; i++)
    files = g_slist_append (files, g_file_new_for_commandline_arg (argv[i]));
  source = gtk_drag_source_new ();
  gtk_drag_source_set_content (source, gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, files));
  g_signal_connect (source, "drag-begin", on_begin, NULL);
  label = gtk_label_new ("Files");
  gtk_widget_add_controller (label, GTK_EVENT_CONTROLLER (source));
  window = g_object_new (GTK_TYPE_WINDOW, "title", "drag-source", "child", label, "default-width",
                         200, "default-height", 200, NULL);
  gtk_window_present (GTK_WINDOW (window));
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
