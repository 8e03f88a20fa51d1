#pragma once

#include "filter/sl-datum.h"
#include "model/sl-trace.h"

/* The typed values of a report, and how people and programs are given them. */

typedef enum
{
  SL_VALUE_TEXT,
  SL_VALUE_LANE, /* programs get its pid, tid, process and thread */
  SL_VALUE_JSON, /* text that is a JSON value, for JSON alone */
  SL_VALUE_DATUM,

  /* The rest are figures. */
  SL_VALUE_COUNT,
  SL_VALUE_SIZE, /* in bytes */
  SL_VALUE_DURATION,
  SL_VALUE_MOMENT,
  SL_VALUE_CHANGE, /* of a duration; it is ordered by its size */
  SL_VALUE_COUNT_CHANGE,
  SL_VALUE_SHARE,
  SL_VALUE_NUMBER,
  SL_VALUE_NUMERIC_DATUM,
} SlValueType;

/* The type says which members count. */
typedef struct
{
  SlTimeSum amount;
  SlTimeSum whole; /* of a share; a fact's duration may have one too */
  double number;
  const char *text;
  const char *whole_text; /* for a tooltip, where the text is a short form; or NULL */
  SlThread *lane;
  SlDatum datum;
  gboolean is_absent; /* people see a dash, and programs 0 */
} SlValue;

#define SL_MAX_COLUMNS 48

/* The values of one row, added in the order of its columns. All zeros is an empty list. */
typedef struct
{
  SlValue values[SL_MAX_COLUMNS];
  guint length;
  GPtrArray *owned;
} SlValueList;

SlValue *sl_value_list_add (SlValueList *list);
void sl_value_list_add_amount (SlValueList *list, SlTimeSum amount);
void sl_value_list_add_share (SlValueList *list, SlTimeSum part, SlTimeSum whole);
void sl_value_list_add_lane (SlValueList *list, SlThread *lane);

/* The first is for text that lasts as long as the table. */
void sl_value_list_add_text (SlValueList *list, const char *text);
void sl_value_list_take_text (SlValueList *list, char *text);
void sl_value_list_clear (SlValueList *list);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlValueList, sl_value_list_clear)

/* What the times of a report mean. */
typedef struct
{
  SlAxis axis;
  SlTrace *trace; /* NULL if they are of several */
} SlTimeContext;

static inline gboolean
sl_value_type_is_figure (SlValueType type)
{
  return type >= SL_VALUE_COUNT;
}

static inline gboolean
sl_value_type_is_datum (SlValueType type)
{
  return type == SL_VALUE_DATUM || type == SL_VALUE_NUMERIC_DATUM;
}

/* For people, as in a column, where cycles go without their unit. It may not be printable. */
char *sl_value_format (const SlValue *value, SlValueType type, SlTimeContext times);

/* Appends a figure for programs. */
void sl_value_write_figure (const SlValue *value, SlValueType type, SlAxis axis, GString *out);
