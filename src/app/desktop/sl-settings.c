#include "app/desktop/sl-settings.h"

static GSettingsSchema *
look_up_schema (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;
}

/* Each program of a build lies two folders deep, as in src/app. */
static GSettingsSchema *
look_up_uninstalled_schema (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder =
      program != NULL ? g_canonicalize_filename ("../../../data", program) : NULL;

  return folder != NULL ? look_up_schema (folder) : NULL;
}

GSettings *
sl_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = look_up_uninstalled_schema ();

  /* The prefix need not be among XDG_DATA_DIRS. */
  if (schema == NULL)
    schema = look_up_schema (SCHEMADIR);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}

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
  g_autoptr (GSettings) settings = sl_settings_new ();

  /* One write at the end, and not one for each pixel of a resize. */
  g_settings_delay (settings);
  remember (settings, window,
            (const char *[]){ "default-width", "default-height", "maximized", NULL });
  remember (settings, sl_window_get_arrangement (window),
            (const char *[]){ "show-legend", "show-panes", "legend-width", "panes-height", NULL });
  g_signal_connect_object (window, "unmap", G_CALLBACK (g_settings_apply), settings,
                           G_CONNECT_SWAPPED);
}
