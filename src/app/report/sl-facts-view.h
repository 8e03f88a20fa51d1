#pragma once

#include <gtk/gtk.h>

#include "report/sl-report.h"

/* A report's durations as tiles, under a line of its other facts. NULL if the window shows none. */
GtkWidget *sl_facts_view_new (const SlReport *report);
