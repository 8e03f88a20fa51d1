#pragma once

#include "report/sl-report-table.h"

/* What analyses found: facts and tables, with no layout. It does not change once it is shared. */

typedef struct
{
  SlReportColumn column;
  SlValue value;
} SlFact;

typedef struct
{
  SlTimeContext times;
  const char *title;
  const char *summary; /* a sentence for people that sums it up, or NULL */
  GArray *facts;       /* SlFact */
  GPtrArray *tables;
  GStringChunk *strings;
} SlReport;

SlReport *sl_report_new (const char *title, SlTimeContext times);
SlReport *sl_report_ref (SlReport *report);
void sl_report_unref (SlReport *report);

/* The value's text is copied. */
void sl_report_add_fact (SlReport *report, SlReportColumn column, SlValue value);
void sl_report_add_amount (SlReport *report,
                           const char *id,
                           const char *title,
                           SlValueType type,
                           SlTimeSum amount);
void sl_report_take_table (SlReport *report, SlReportTable *table);

/* NULL if there is none. */
const SlFact *sl_report_find_fact (const SlReport *report, const char *id);
SlReportTable *sl_report_find_table (const SlReport *report, const char *id);

/* For people, with its unit and its share of a whole. */
char *sl_fact_format (const SlFact *fact, SlTimeContext times);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlReport, sl_report_unref)
