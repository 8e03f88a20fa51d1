#pragma once

#include <adwaita.h>

/* A strip with a message and a button. Unlike an AdwBanner, it can be dismissed. It starts hidden.
 */
#define SL_TYPE_BANNER (sl_banner_get_type ())
G_DECLARE_FINAL_TYPE (SlBanner, sl_banner, SL, BANNER, AdwBin)

/* The button activates @action, such as "win.reload", and hides the banner. */
SlBanner *sl_banner_new (const char *button_label, const char *action);

/* NULL hides it. */
void sl_banner_show (SlBanner *banner, const char *message);
