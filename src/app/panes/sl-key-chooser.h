#pragma once

#include <adwaita.h>

#include "app/view/sl-view.h"

/* A choice among the keys of a view's trace, its arguments too. The signal "chosen" comes when the
 * user picks another. */

#define SL_TYPE_KEY_CHOOSER (sl_key_chooser_get_type ())
G_DECLARE_FINAL_TYPE (SlKeyChooser, sl_key_chooser, SL, KEY_CHOOSER, AdwBin)

/* @name is its tooltip. Unless @none is NULL, that is the title of a first choice, whose key is
 * NULL. */
SlKeyChooser *sl_key_chooser_new (SlView *view, const char *name, const char *none);

/* The key is interned. Setting it gives no signal. */
const char *sl_key_chooser_get_key (SlKeyChooser *chooser);
void sl_key_chooser_set_key (SlKeyChooser *chooser, const char *key);

/* Such as "By category". */
char *sl_key_dup_choice (const char *key);
