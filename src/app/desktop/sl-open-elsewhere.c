#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n.h>

#include "app/desktop/sl-desktop.h"
#include "app/widgets/sl-widgets.h"
#include "base/sl-error.h"

/* In a Flatpak, Spanlane may be the default for all JSON, so other JSON needs a way out. */

static void
on_launched (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) tab = data;
  g_autoptr (GError) error = NULL;

  if (!g_app_info_launch_uris_finish (G_APP_INFO (source), result, &error) &&
      gtk_widget_get_root (tab) != NULL)
    sl_widget_report (tab, _ ("Could Not Start the App"), error);
}

static void
on_app_chosen (GtkWidget *dialog, int response, SlTraceTab *tab)
{
  g_autoptr (GAppInfo) app = gtk_app_chooser_get_app_info (GTK_APP_CHOOSER (dialog));
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (dialog));
  g_autofree char *uri = g_file_get_uri (sl_trace_tab_get_file (tab));
  GList uris = { .data = uri };

  if (response == GTK_RESPONSE_OK && app != NULL)
    g_app_info_launch_uris_async (app, &uris, G_APP_LAUNCH_CONTEXT (context), NULL, on_launched,
                                  g_object_ref (tab));
  gtk_window_destroy (GTK_WINDOW (dialog));
}

/* By the name alone, as the main loop does not read files. */
static void
ask_directly (SlTraceTab *tab)
{
  g_autofree char *name = sl_trace_tab_dup_title (tab);
  g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL);
  GtkWidget *dialog = gtk_app_chooser_dialog_new_for_content_type (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (tab))),
      GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, type);

  g_signal_connect_object (dialog, "response", G_CALLBACK (on_app_chosen), tab, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* GLib's own way to the portal cannot make it ask, and would start Spanlane again. */
static void
call_portal (gpointer file, SlJob *job, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (GUnixFDList) descriptors = g_unix_fd_list_new ();
  g_autoptr (GDBusConnection) bus =
      stream != NULL ? g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, error) : NULL;
  g_autoptr (GVariant) request = NULL;

  if (bus == NULL ||
      g_unix_fd_list_append (descriptors,
                             g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream)),
                             error) < 0)
    return;
  request = g_dbus_connection_call_with_unix_fd_list_sync (
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.portal.OpenURI", "OpenFile",
      g_variant_new_parsed ("('', handle 0, {'ask': <true>, 'writable': <false>})"), NULL,
      G_DBUS_CALL_FLAGS_NONE, -1, descriptors, NULL, NULL, error);
}

static void
on_portal_called (gpointer tab, gpointer file, const GError *error)
{
  if (error != NULL)
    sl_widget_report (tab, _ ("Could Not Start the App"), error);
}

static void
open_elsewhere (SlTraceTab *tab)
{
  static const SlTaskType portal_call = { call_portal, on_portal_called, g_object_unref };

  if (g_getenv ("FLATPAK_ID") != NULL)
    sl_trace_tab_start_task (tab, "", &portal_call, g_object_ref (sl_trace_tab_get_file (tab)));
  else
    ask_directly (tab);
}

static void
on_failed (SlTraceTab *tab, const GError *error, GtkWidget *remedy)
{
  gtk_widget_set_visible (remedy, error->domain == SL_ERROR &&
                                      g_file_is_native (sl_trace_tab_get_file (tab)));
}

static void
on_tab_added (SlWindow *window, SlTraceTab *tab)
{
  g_signal_connect (tab, "failed", G_CALLBACK (on_failed),
                    sl_trace_tab_add_remedy (tab, _ ("Open With Another _App…"), open_elsewhere));
}

void
sl_open_elsewhere_attach (SlWindow *window)
{
  g_signal_connect (window, "tab-added", G_CALLBACK (on_tab_added), NULL);
}
