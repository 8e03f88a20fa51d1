#pragma once

#include "app/report/sl-table-view.h"
#include "report/sl-report.h"

/* A table of a report with its advice and, where its rows can be opened, the page of one row's
 * occurrences. It passes on the signals of both views, except for a row that it opens itself. */
#define SL_TYPE_TABLE_SECTION (sl_table_section_get_type ())
G_DECLARE_FINAL_TYPE (SlTableSection, sl_table_section, SL, TABLE_SECTION, AdwBin)

SlTableSection *sl_table_section_new (void);
void sl_table_section_show (SlTableSection *section, const SlReport *report, SlReportTable *table);
