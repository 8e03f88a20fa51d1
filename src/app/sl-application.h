#pragma once

#include "app/window/sl-window.h"

#define SL_TYPE_APPLICATION (sl_application_get_type ())
G_DECLARE_FINAL_TYPE (SlApplication, sl_application, SL, APPLICATION, AdwApplication)

SlApplication *sl_application_new (void);

/* A window with all its features. */
SlWindow *sl_application_add_window (GtkApplication *application);
