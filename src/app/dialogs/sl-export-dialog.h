#pragma once

#include "app/saving/sl-picture-tasks.h"

/* Chooses what a picture of the tab's chart looks like, with a preview, and saves or copies it. */
#define SL_TYPE_EXPORT_DIALOG (sl_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SlExportDialog, sl_export_dialog, SL, EXPORT_DIALOG, AdwWindow)

/* It takes @request, which is of @view, and starts from that. */
GtkWindow *sl_export_dialog_new (GtkWidget *tab, SlView *view, SlPictureRequest *request);
