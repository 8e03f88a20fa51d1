#pragma once

#include "base/sl-job.h"
#include "report/sl-value.h"

/* A table of typed columns over an analysis's own array. It never changes, so any thread may read
 * it. It is a GListModel of SlReportRow, made on request. */
#define SL_TYPE_REPORT_TABLE (sl_report_table_get_type ())
G_DECLARE_FINAL_TYPE (SlReportTable, sl_report_table, SL, REPORT_TABLE, GObject)

/* Where a table, column or fact is shown. */
typedef enum
{
  SL_IN_TERMINAL = 1 << 0,
  SL_IN_WINDOW = 1 << 1,
  SL_IN_HTML = 1 << 2,
  SL_IN_CSV = 1 << 3,
  SL_IN_JSON = 1 << 4,

  SL_FOR_PEOPLE = SL_IN_TERMINAL | SL_IN_WINDOW | SL_IN_HTML,
  SL_FOR_PROGRAMS = SL_IN_CSV | SL_IN_JSON,
  SL_ANYWHERE = SL_FOR_PEOPLE | SL_FOR_PROGRAMS,
} SlMedium;

typedef enum
{
  SL_COMPARISON_NONE,
  SL_COMPARISON_KEY,    /* text by which rows are matched */
  SL_COMPARISON_LABEL,  /* text that is shown as the later side has it */
  SL_COMPARISON_FIGURE, /* it is shown for both sides */
  SL_COMPARISON_BEFORE, /* these two are the columns that a comparison makes of that */
  SL_COMPARISON_AFTER,
} SlComparisonRole;

typedef struct
{
  const char *id;    /* for programs; NULL hides it from them */
  const char *title; /* for people, marked with N_(); NULL hides it from them */
  SlValueType type;
  SlMedium hidden_in;
  SlComparisonRole role;
  gboolean is_short;    /* text that leaves the window's spare width to other columns */
  gboolean is_wide;     /* figures with many digits */
  gboolean is_verbatim; /* its title is not to be translated */
} SlReportColumn;

/* Where a row leads. */
typedef struct
{
  SlRange range;      /* to show, unless it is empty */
  SlItem item;        /* to select, unless it is SL_NO_ITEM */
  SlCounter *counter; /* or else a sample */
  gsize sample;
  GFile *file;       /* that holds all this, if the report is of several */
  gboolean is_scope; /* the range is also what the panes are to cover */
} SlTarget;

#define SL_NO_TARGET ((SlTarget){ .range = SL_RANGE_EMPTY, .item = SL_NO_ITEM })

typedef struct
{
  const char *id; /* as for a column */
  const char *title;
  const char *advice; /* on how to read it; marked with N_(), or NULL */
  const SlReportColumn *columns;
  guint n_columns;
  void (*fill) (gpointer context, gconstpointer row, SlValueList *values);

  /* All below may be zero. */
  const char *hint; /* on how to use it in the window; marked with N_() */
  SlMedium hidden_in;
  const char *order;       /* the id of the column that ranks the rows, largest first */
  gboolean keeps_order;    /* of its columns; else the terminal has the figures first */
  gboolean is_never_cut;   /* by a limit on rows */
  const char *empty_title; /* marked with N_(); without it, the terminal skips an empty table */
  void (*locate) (gpointer context, gconstpointer row, SlTarget *target);

  /* A row's own few rows, which are shown with it. */
  SlReportTable *(*nest) (gpointer context, gconstpointer row);

  /* The occurrences behind a row, which take a while to find. NULL if the job was cancelled. */
  SlReportTable *(*open) (gpointer context, gconstpointer row, SlJob *job);
} SlTableKind;

#define SL_COLUMNS(array) .columns = (array), .n_columns = G_N_ELEMENTS (array)

/* It copies @kind, and holds @rows and the trace of @times. @free_context may be NULL. */
SlReportTable *sl_report_table_new (const SlTableKind *kind,
                                    SlTimeContext times,
                                    const GArray *rows,
                                    gpointer context,
                                    GDestroyNotify free_context);

/* A table with the rows of @table at @indexes, which holds guint or is NULL for all. It stands on
 * its own, so it is hidden in no medium. */
SlReportTable *sl_report_table_new_subset (SlReportTable *table, GArray *indexes);

const SlTableKind *sl_report_table_get_kind (SlReportTable *table);
SlTimeContext sl_report_table_get_times (SlReportTable *table);
guint sl_report_table_get_length (SlReportTable *table);

/* The rows that the analysis counted and left out. Set it before the table is shared. */
guint64 sl_report_table_get_n_omitted (SlReportTable *table);
void sl_report_table_set_n_omitted (SlReportTable *table, guint64 count);

/* G_MAXUINT if there is none. */
guint sl_report_table_find_column (SlReportTable *table, const char *id);

/* The analysis's own record of a row. */
gconstpointer sl_report_table_get_data (SlReportTable *table, guint row);

/* Replaces what @values holds. */
void sl_report_table_fill (SlReportTable *table, guint row, SlValueList *values);
SlTarget sl_report_table_locate (SlReportTable *table, guint row);

/* NULL if its kind has no such function. */
SlReportTable *sl_report_table_nest (SlReportTable *table, guint row);
SlReportTable *sl_report_table_open (SlReportTable *table, guint row, SlJob *job);

gboolean sl_report_column_is_shown (const SlReportColumn *column, SlMedium medium);
gboolean sl_report_table_is_shown (SlReportTable *table, SlMedium medium);

/* Translated. */
const char *sl_report_column_get_title (const SlReportColumn *column);

/* The same, with "before" or "after" in a comparison. */
char *sl_report_column_dup_title (const SlReportColumn *column);

/* The rows within @limit. */
guint sl_report_table_count_shown (SlReportTable *table, guint limit);

/* For people: a line for each of the rows nested in @row. */
GPtrArray *sl_report_table_dup_nested_lines (SlReportTable *table, guint row);
