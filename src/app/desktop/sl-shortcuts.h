#pragma once

#include <adwaita.h>

/* The list of keys. Unlike GtkShortcutsWindow, it scrolls, and so fits a small screen. */
void sl_shortcuts_present (GtkWindow *parent);
