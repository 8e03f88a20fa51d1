#pragma once

#include <glib.h>

#define SL_ERROR (sl_error_quark ())

/* Messages in this domain are whole sentences for the user, and name the file where there is one.
 */
typedef enum
{
  SL_ERROR_NOT_A_TRACE,
  SL_ERROR_INVALID,
  SL_ERROR_LIMIT,
  SL_ERROR_AMBIGUOUS, /* a table that the user must say more about */
} SlError;

GQuark sl_error_quark (void);

/* The message as Pango markup for the window. That of an ambiguous table ends after its first line,
 * because the others tell which command-line options to give. */
char *sl_error_dup_markup (const GError *error);
