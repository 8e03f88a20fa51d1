#include <glib/gi18n.h>
#include <signal.h>

#include "app/sl-application.h"
#include "base/sl-i18n.h"

/* The prefix need not be among XDG_DATA_DIRS. A folder that is already named, such as a build's,
 * comes first. */
static void
add_schema_folder (void)
{
  const char *named = g_getenv ("GSETTINGS_SCHEMA_DIR");
  g_autofree char *path = named != NULL ? g_strconcat (named, ":", SCHEMADIR, NULL) : NULL;

  g_setenv ("GSETTINGS_SCHEMA_DIR", path != NULL ? path : SCHEMADIR, TRUE);
}

int
main (int argc, char **argv)
{
  g_autoptr (SlApplication) application = NULL;

  add_schema_folder ();
  sl_i18n_init ();

  /* A file size limit becomes a failed save, which leaves the old file alone. */
  signal (SIGXFSZ, SIG_IGN);
  g_set_application_name (_ ("Spanlane"));
  application = sl_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
