#pragma once

#include "app/sl-window.h"

/* Lets the user settle how a file is read, beside a preview, and then opens it in a new tab. */
#define SL_TYPE_IMPORT_DIALOG (sl_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlImportDialog, sl_import_dialog, SL, IMPORT_DIALOG, AdwWindow)

/* @format is NULL for the detected one. @failed, which may be NULL, is a tab that the new one
 * replaces. */
SlImportDialog *sl_import_dialog_present (SlWindow *window,
                                          GFile *file,
                                          const SlFormat *format,
                                          SlPage *failed);
