#include "base/sl-error.h"

#include <string.h>

G_DEFINE_QUARK (spanlane_error, sl_error)

char *
sl_error_dup_markup (const GError *error)
{
  gboolean is_ambiguous = g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS);

  return g_markup_escape_text (error->message,
                               is_ambiguous ? (gssize) strcspn (error->message, "\n") : -1);
}
