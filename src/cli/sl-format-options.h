#pragma once

#include <glib.h>

/* --format and the options for tables. The group's data must be an SlInvocation. */
void sl_format_options_add (GOptionGroup *group);
