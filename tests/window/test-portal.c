/* Writes through the real document portal, as the Flatpak does. Beside the file that it grants, it
 * lets an app make others, which never reach the disk. */

#include <fcntl.h>
#include <gio/gunixfdlist.h>
#include <signal.h>
#include <sys/prctl.h>

#include "window/sl-ui.h"

#define PORTAL "org.freedesktop.portal.Documents"
#define TWO_BARS                                                                                   \
  "[{'ph':'X','name':'early','ts':0,'dur':10},{'ph':'X','name':'late','ts':80,'dur':20}]"

static GSubprocess *store;
static GSubprocess *portal;

static void
on_appeared (GDBusConnection *bus, const char *name, const char *owner, gpointer appeared)
{
  *(gboolean *) appeared = TRUE;
}

static void
end_with_the_test (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
start_service (const char *program, const char *name)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (0);
  g_autoptr (GError) error = NULL;
  gboolean appeared = FALSE;
  guint watch = g_bus_watch_name (G_BUS_TYPE_SESSION, name, 0, on_appeared, NULL, &appeared, NULL);
  GSubprocess *service;

  g_subprocess_launcher_setenv (launcher, "XDG_RUNTIME_DIR", sl_ui_get_path (""), TRUE);
  g_subprocess_launcher_unsetenv (launcher, "G_DEBUG");
  g_subprocess_launcher_set_child_setup (launcher, end_with_the_test, NULL, NULL);
  service = g_subprocess_launcher_spawn (launcher, &error, program, NULL);
  g_assert_no_error (error);
  sl_ui_wait_until (g_atomic_int_get (&appeared));
  g_bus_unwatch_name (watch);
  return service;
}

static gboolean
start_portal (void)
{
  if (access ("/dev/fuse", R_OK | W_OK) != 0)
    {
      g_test_skip ("the document portal needs FUSE");
      return FALSE;
    }
  store = start_service ("/usr/libexec/xdg-permission-store",
                         "org.freedesktop.impl.portal.PermissionStore");
  portal = start_service ("/usr/libexec/xdg-document-portal", PORTAL);
  return TRUE;
}

static void
stop_service (GSubprocess **service)
{
  g_subprocess_send_signal (*service, SIGTERM);
  sl_ui_wait_until (g_subprocess_get_identifier (*service) == NULL);
  g_clear_object (service);
}

static void
stop_portal (void)
{
  stop_service (&portal);
  stop_service (&store);
}

static GVariant *
call_portal (const char *method, GVariant *arguments, GUnixFDList *descriptors)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr (GError) error = NULL;
  GVariant *answer = g_dbus_connection_call_with_unix_fd_list_sync (
      bus, PORTAL, "/org/freedesktop/portal/documents", PORTAL, method, arguments, NULL,
      G_DBUS_CALL_FLAGS_NONE, -1, descriptors, NULL, NULL, &error);

  g_assert_no_error (error);
  return answer;
}

/* The path under which the sandbox may write the scratch file @name. */
static const char *
grant (const char *name)
{
  int folder = open (sl_ui_get_path (""), O_PATH | O_CLOEXEC);
  g_autoptr (GUnixFDList) descriptors = g_unix_fd_list_new_from_array (&folder, 1);
  g_autoptr (GVariant) document =
      call_portal ("AddNamed", g_variant_new ("(h^aybb)", 0, name, FALSE, FALSE), descriptors);
  g_autofree char *path = NULL;
  const char *id;

  g_variant_get (document, "(&s)", &id);
  g_variant_unref (call_portal (
      "GrantPermissions", g_variant_new_parsed ("(%s, %s, ['read', 'write'])", id, APP_ID), NULL));
  path = g_build_filename ("doc/by-app", APP_ID, id, name, NULL);
  return sl_ui_get_path (path);
}

static void
test_names_without_extension (SlWindow *window)
{
  static const char *const kinds[][3] = {
    { ".json", "mytrace", "\"early\"" },
    { ".json.gz", "packed", "\x1f\x8b" },
    { ".html", "run 1.5", "<!DOCTYPE html>" },
  };

  if (!start_portal ())
    return;
  sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (window), "win.save-as", "s", kinds[i][0]);
      sl_ui_choose_file (grant (kinds[i][1]));
      g_assert_true (sl_ui_file_holds (kinds[i][1], kinds[i][2]));
    }

  sl_ui_key ("ctrl+e");
  sl_ui_click_text (NULL, "Format");
  sl_ui_key ("Down Down Return");
  sl_ui_click_text (NULL, "Export…");
  sl_ui_choose_file (grant ("picture"));
  g_assert_true (sl_ui_file_holds ("picture", "%PDF-"));

  sl_ui_key ("ctrl+2");
  sl_ui_click_text (window, "Export Table");
  sl_ui_click_text (window, "Export Table as CSV…");
  sl_ui_choose_file (grant ("figures"));
  g_assert_true (sl_ui_file_holds ("figures", "name,count"));
  stop_portal ();
}

/* The tab knows the file by its own path, and the save by the portal's. */
static void
test_range_over_own_file (SlWindow *window)
{
  SlTraceTab *tab;

  if (!start_portal ())
    return;
  tab = sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));
  sl_ui_click_item (window, "late");
  sl_ui_key ("r ctrl+shift+s");
  sl_ui_choose_existing_file (grant ("t.json"));
  g_assert_false (sl_ui_file_holds ("t.json", "early"));
  g_assert_true (sl_trace_tab_is_modified (tab));
  stop_portal ();
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/portal/names-without-extension", test_names_without_extension);
  sl_ui_add_test ("/portal/range-over-own-file", test_range_over_own_file);
  return sl_ui_run ();
}
