#include <glib/gi18n.h>
#include <signal.h>

#include "app/sl-application.h"
#include "base/sl-i18n.h"

int
main (int argc, char **argv)
{
  g_autoptr (SlApplication) application = NULL;

  sl_i18n_init ();

  /* A file size limit becomes a failed save, which leaves the old file alone. */
  signal (SIGXFSZ, SIG_IGN);
  g_set_application_name (_ ("Spanlane"));
  application = sl_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
