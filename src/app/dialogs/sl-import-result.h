#pragma once

#include <adwaita.h>

#include "chart/sl-chart.h"
#include "recipe/sl-preview.h"

/* Shows a preview: a chart, what will be skipped, and the first rows as written and as understood;
 * or the error, with the table's first cells. */
#define SL_TYPE_IMPORT_RESULT (sl_import_result_get_type ())
G_DECLARE_FINAL_TYPE (SlImportResult, sl_import_result, SL, IMPORT_RESULT, AdwBin)

/* @chart is of the preview's trace, and NULL if it has none. */
void sl_import_result_show (SlImportResult *result, const SlPreview *preview, SlChart *chart);
