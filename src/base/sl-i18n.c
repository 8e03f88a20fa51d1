#include "base/sl-i18n.h"

#include <glib/gi18n.h>
#include <locale.h>

void
sl_i18n_init (void)
{
  setlocale (LC_ALL, "");

  /* All text here is UTF-8, also where the locale is C and GLib would refuse it in options. */
  if (!g_get_charset (NULL))
    setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
