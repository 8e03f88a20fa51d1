#include <gtk/gtk.h>

/* drag-source FILE...: a window from which those files can be dragged, as from a file manager.
 * It prints a line at each stage: "pointed at", "dragging", then "accepted" or "refused" whenever
 * the window under the pointer changes its answer. */

static void
on_enter (void)
{
  g_print ("pointed at\n");
}

static void
on_answer (GdkDrag *drag)
{
  g_print (gdk_drag_get_selected_action (drag) != 0 ? "accepted\n" : "refused\n");
}

static void
on_begin (GtkDragSource *source, GdkDrag *drag)
{
  g_signal_connect (drag, "notify::selected-action", G_CALLBACK (on_answer), NULL);
  g_print ("dragging\n");
}

int
main (int argc, char **argv)
{
  GtkWidget *window;
  GtkWidget *label;
  GtkDragSource *source;
  GtkEventController *motion;
  GSList *files = NULL;

  gtk_init ();
  for (int i = 1; i < argc; i++)
    files = g_slist_append (files, g_file_new_for_commandline_arg (argv[i]));
  source = gtk_drag_source_new ();
  gtk_drag_source_set_content (source, gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, files));
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_begin), NULL);
  motion = gtk_event_controller_motion_new ();
  g_signal_connect (motion, "enter", on_enter, NULL);
  label = gtk_label_new ("Files");
  gtk_widget_add_controller (label, GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_controller (label, motion);
  window = g_object_new (GTK_TYPE_WINDOW, "title", "drag-source", "child", label, "default-width",
                         200, "default-height", 200, NULL);
  gtk_window_present (GTK_WINDOW (window));
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
