#pragma once

#include "report/sl-report-table.h"

/* What analyses found: facts and tables, with no layout. It does not change once it is shared. */

typedef struct
{
  SlReportColumn column;
  SlValue value;
} SlFact;

/* A plain sentence on where the time goes. */
typedef struct
{
  const char *text;
  const char *table; /* the id of the one that backs it, or NULL */
  SlTarget target;
} SlReportFinding;

typedef enum
{
  SL_FIGURE_TOTAL, /* it compares only over as many calls or steps */
  SL_FIGURE_EXTREME,
  SL_FIGURE_TYPICAL,
} SlFigureKind;

/* One duration by which two runs can be compared, and gated. */
typedef struct
{
  const char *id;
  const char *title;   /* marked with N_() */
  const char *subject; /* the tile or device; empty if the run has only one */
  SlTimeSum amount;
  guint64 count; /* of the calls or steps behind it */
  SlFigureKind kind;
} SlKeyFigure;

typedef struct
{
  SlTimeContext times;
  const char *title;
  const char *summary; /* a sentence for people that sums it up, or NULL */
  GArray *findings;    /* SlReportFinding */
  GArray *key_figures; /* SlKeyFigure */
  GArray *facts;       /* SlFact */
  GPtrArray *tables;
  GStringChunk *strings;
} SlReport;

SlReport *sl_report_new (const char *title, SlTimeContext times);
SlReport *sl_report_ref (SlReport *report);
void sl_report_unref (SlReport *report);

void sl_report_add_finding (SlReport *report,
                            const char *table,
                            SlTarget target,
                            const char *format,
                            ...) G_GNUC_PRINTF (4, 5);

/* The subject is copied. */
void sl_report_add_key_figure (SlReport *report, SlKeyFigure figure);

/* For a finding. Each lasts as long as the report, and the first is shortened and printable. */
const char *sl_report_spell_name (SlReport *report, const char *name);
const char *sl_report_spell_time (SlReport *report, SlTimeSum duration);
const char *sl_report_spell_share (SlReport *report, SlTimeSum part, SlTimeSum whole);
const char *sl_report_spell_count (SlReport *report, guint64 count);

/* The value's text is copied. */
void sl_report_add_fact (SlReport *report, SlReportColumn column, SlValue value);
void sl_report_add_amount (SlReport *report,
                           const char *id,
                           const char *title,
                           SlValueType type,
                           SlTimeSum amount);
/* Says that only what passes @filter counts, unless that is NULL. */
void sl_report_add_filter (SlReport *report, const char *filter);

void sl_report_take_table (SlReport *report, SlReportTable *table);

/* NULL if there is none. */
const SlFact *sl_report_find_fact (const SlReport *report, const char *id);
SlReportTable *sl_report_find_table (const SlReport *report, const char *id);

/* For people, with its unit and its share of a whole. */
char *sl_fact_format (const SlFact *fact, SlTimeContext times);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlReport, sl_report_unref)
