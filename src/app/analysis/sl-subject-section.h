#pragma once

#include "app/analysis/sl-build-source.h"
#include "app/analysis/sl-data-table.h"

/* One of a build's tables, whose rows lead to their occurrences. */
#define SL_TYPE_SUBJECT_SECTION (sl_subject_section_get_type ())
G_DECLARE_FINAL_TYPE (SlSubjectSection, sl_subject_section, SL, SUBJECT_SECTION, AdwBin)

GtkWidget *sl_subject_section_new (SlBuildSource *source, SlSubject subject);

/* A table of SlOccurrence, each of which shows itself in its timeline. */
GtkWidget *sl_occurrence_table_new (SlBuildSource *source, const GArray *occurrences);
