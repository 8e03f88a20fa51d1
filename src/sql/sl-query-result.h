#pragma once

#include "base/sl-interner.h"
#include "report/sl-drain.h"
#include "report/sl-report-table.h"

/* The rows that a query gave. It does not change once it is shared. */
typedef struct
{
  SlTrace *trace;
  GArray *columns;   /* SlReportColumn */
  guint item_column; /* the one that leads to an item, or G_MAXUINT */
  SlVector cells;    /* SlDatum, row by row */
  SlInterner *texts;
} SlQueryResult;

SlQueryResult *sl_query_result_new (SlTrace *trace);
SlQueryResult *sl_query_result_ref (SlQueryResult *result);
void sl_query_result_unref (SlQueryResult *result);

/* Both copy their text. */
void sl_query_result_add_column (SlQueryResult *result, const char *name);
void sl_query_result_add_cell (SlQueryResult *result, SlDatum cell);

guint sl_query_result_count_rows (const SlQueryResult *result);

/* The first of that name, whatever its case, or G_MAXUINT. */
guint sl_query_result_find_column (const SlQueryResult *result, const char *name);

/* Nothing for the column G_MAXUINT. */
SlDatum sl_query_result_get (const SlQueryResult *result, guint row, guint column);

/* SL_NO_ITEM unless the row names one. */
SlItem sl_query_result_get_item (const SlQueryResult *result, guint row);

/* From its ts and dur, or else from its item. Empty if it has neither. */
SlRange sl_query_result_get_time (const SlQueryResult *result, guint row);

/* Whether its columns can lead to the timeline. */
gboolean sl_query_result_has_times (const SlQueryResult *result);

SlReportTable *sl_query_result_tabulate (SlQueryResult *result);

/* Appends an object with "columns" and "rows". @drain may be NULL. */
void sl_query_result_write_json (const SlQueryResult *result, GString *out, SlDrain *drain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlQueryResult, sl_query_result_unref)
