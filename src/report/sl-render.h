#pragma once

#include "report/sl-drain.h"
#include "report/sl-report.h"

/* Each appends a report in one medium. Tables stop after @limit rows. A @drain may be NULL. */

void sl_render_text (const SlReport *report, guint limit, guint width, GString *out);
void sl_render_json (const SlReport *report, guint limit, GString *out, SlDrain *drain);

/* The titles and the first @n_rows of one table. */
void sl_render_text_grid (SlReportTable *table, guint n_rows, guint width, GString *out);

/* Appends a table to an object that is still open, for a value of the type SL_VALUE_JSON. */
void sl_render_json_member (SlReportTable *table, GString *out);

/* One table, with the ids of its columns as the header. */
void sl_render_csv (SlReportTable *table, GString *out, SlDrain *drain);

/* As the window shows them, with tabs between the cells, for pasting into a spreadsheet. */
void sl_render_tabbed (SlReportTable *table,
                       guint first_row,
                       guint n_rows,
                       gboolean with_titles,
                       GString *out);

/* A page is its head, which has the title and facts, any other content, and its tables. */
void sl_render_html_head (const SlReport *report, const char *meta_lines, GString *out);
void sl_render_html_tables (const SlReport *report, guint limit, GString *out, SlDrain *drain);
void sl_render_html_note (const char *heading, const char *place, const char *text, GString *out);
void sl_render_html_element (const char *tag, const char *text, GString *out);
