#pragma once

#include <adwaita.h>

#include "recipe/sl-preview.h"

/* The options for reading a file. It shows those that the format has.
 *
 * Signals: "changed" when the user changes one. */
#define SL_TYPE_IMPORT_FORM (sl_import_form_get_type ())
G_DECLARE_FINAL_TYPE (SlImportForm, sl_import_form, SL, IMPORT_FORM, AdwBin)

/* Call it once. What they leave open is up to the first preview. */
void sl_import_form_set_options (SlImportForm *form, const SlReadOptions *options);

/* Fills the empty @options with all but the guesses. FALSE if the clock rate is not one. */
gboolean sl_import_form_get_options (SlImportForm *form, SlReadOptions *options);

/* Takes over what @preview settled where the options were open. */
void sl_import_form_follow (SlImportForm *form, const SlPreview *preview);
