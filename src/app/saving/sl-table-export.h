#pragma once

#include "app/report/sl-table-view.h"

/* Asks for a file, and writes the rows as they are shown. @extension is .csv, .json or .html. */
void sl_table_export (SlTableView *view, const char *extension);
