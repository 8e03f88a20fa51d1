#pragma once

#include <adwaita.h>

#include "chart/sl-chart.h"
#include "recipe/sl-preview.h"

/* Shows a preview: a chart, the first rows as understood, and what will be skipped; or the error.
 */
#define SL_TYPE_IMPORT_RESULT (sl_import_result_get_type ())
G_DECLARE_FINAL_TYPE (SlImportResult, sl_import_result, SL, IMPORT_RESULT, AdwBin)

/* Takes @preview. @chart is of its trace, and NULL if it has none. */
void sl_import_result_show (SlImportResult *result, SlPreview *preview, SlChart *chart);
