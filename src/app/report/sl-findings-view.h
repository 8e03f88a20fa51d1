#pragma once

#include <adwaita.h>

#include "report/sl-report.h"

/* A report's findings, a row each. The signal "target-chosen" has the SlTarget of one, and
 * "table-chosen" the id of the table that backs it. */
#define SL_TYPE_FINDINGS_VIEW (sl_findings_view_get_type ())
G_DECLARE_FINAL_TYPE (SlFindingsView, sl_findings_view, SL, FINDINGS_VIEW, AdwBin)

GtkWidget *sl_findings_view_new (SlReport *report);
