#pragma once

#include <adwaita.h>

/* The parts of a report: their titles in a sidebar, and the chosen one beside it. */
#define SL_TYPE_SECTIONS (sl_sections_get_type ())
G_DECLARE_FINAL_TYPE (SlSections, sl_sections, SL, SECTIONS, GtkBox)

SlSections *sl_sections_new (void);

/* Adds a section, or replaces the content of the one called @name. */
void sl_sections_put (SlSections *sections,
                      const char *name,
                      const char *title,
                      GtkWidget *content);

/* The same, with a line of @advice above the content. */
void sl_sections_put_advised (SlSections *sections,
                              const char *name,
                              const char *title,
                              const char *advice,
                              GtkWidget *content);

/* Removes all. The chosen section is chosen again if it comes back. */
void sl_sections_clear (SlSections *sections);

/* A column of @content below a bar with @advice. The bar is returned in @bar, which may be NULL. */
GtkWidget *sl_advised_new (const char *advice, GtkWidget *content, GtkBox **bar);
