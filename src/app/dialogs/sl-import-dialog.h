#pragma once

#include <adwaita.h>

#include "readers/sl-format.h"

/* Lets the user settle how a file is read, beside a preview. */
#define SL_TYPE_IMPORT_DIALOG (sl_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlImportDialog, sl_import_dialog, SL, IMPORT_DIALOG, AdwWindow)

typedef void (*SlImportFunc) (gpointer owner, GFile *file, const SlReadOptions *options);

/* It starts from @options, which may be NULL. It calls @accepted unless the user cancels or @owner
 * goes away. */
SlImportDialog *sl_import_dialog_present (GtkWidget *owner,
                                          GFile *file,
                                          const SlReadOptions *options,
                                          SlImportFunc accepted);
