#pragma once

#include "app/report/sl-sections.h"
#include "app/report/sl-table-view.h"
#include "report/sl-report.h"

/* A report in the window: a section for its facts, and one for each table.
 *
 * Signals: "row-selected" and "row-activated", with an SlReportRow. */
#define SL_TYPE_REPORT_VIEW (sl_report_view_get_type ())
G_DECLARE_FINAL_TYPE (SlReportView, sl_report_view, SL, REPORT_VIEW, AdwBin)

SlReportView *sl_report_view_new (void);

/* Sections that an earlier report made keep their place, filter and order. */
void sl_report_view_show (SlReportView *view, const SlReport *report);

/* For other content beside the report's. */
SlSections *sl_report_view_get_sections (SlReportView *view);
