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

/* The content of the section called @name. NULL if there is none. */
GtkWidget *sl_sections_get (SlSections *sections, const char *name);

/* NULL if there is none. */
const char *sl_sections_get_chosen (SlSections *sections);

/* Does nothing if there is no such section. */
void sl_sections_choose (SlSections *sections, const char *name);

/* Leaves only the sections whose names are in @names, which ends with NULL. */
void sl_sections_keep (SlSections *sections, const char *const *names);

/* Removes all. The chosen section is chosen again if it comes back. */
void sl_sections_clear (SlSections *sections);
