#include "app/desktop/sl-settings.h"

static void
remember (GSettings *settings, gpointer object, const char *const *properties)
{
  for (; *properties != NULL; properties++)
    g_settings_bind (settings, *properties, object, *properties,
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET);
}

void
sl_settings_remember_window (SlWindow *window)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);

  /* One write at the end, and not one for each pixel of a resize. */
  g_settings_delay (settings);
  remember (settings, window,
            (const char *[]){ "default-width", "default-height", "maximized", NULL });
  remember (settings, sl_window_get_arrangement (window),
            (const char *[]){ "show-legend", "show-panes", "legend-width", "panes-height", NULL });
  g_signal_connect_object (window, "unmap", G_CALLBACK (g_settings_apply), settings,
                           G_CONNECT_SWAPPED);
}
