#pragma once

#include "model/sl-written-time.h"

typedef struct _SlFormat SlFormat;

/* What a column of a table can mean. */
typedef enum
{
  SL_ROLE_PROCESS,
  SL_ROLE_LANE,
  SL_ROLE_NAME,
  SL_ROLE_COLOR, /* the category */
  SL_ROLE_START, /* of an interval, or the time of a counter's sample */
  SL_ROLE_END,
  SL_ROLE_DURATION,
  SL_ROLE_VALUE,
  SL_N_ROLES,
} SlRole;

/* All zeros lets the content decide. */
typedef struct
{
  char *encoding;
  SlTimeBase time_base; /* for a table, the unit is that of its cells */
  guint group;          /* for the documents' SlPlacement */
  const SlFormat *format;
  guint64 max_bytes; /* unless it is 0, the file is opened by sl_input_open_start() */

  /* For tables. */
  gboolean is_for_tables; /* so are the unit and the format, and files of other kinds ignore them */
  char separator;
  char decimal_mark;
  SlDateOrder date_order;
  char *columns[SL_N_ROLES]; /* each a column's name, or its number from 1 */
  guint64 max_rows;          /* for a preview */
} SlReadOptions;

void sl_read_options_copy (SlReadOptions *copy, const SlReadOptions *options);
void sl_read_options_clear (SlReadOptions *options);
gboolean sl_read_options_has_columns (const SlReadOptions *options);

/* Whether they name columns or a table's format. */
gboolean sl_read_options_describe_table (const SlReadOptions *options);

/* Each reads an option's value as a user writes it. Columns are "lane=Thread,start=2". */
gboolean sl_read_options_parse_columns (SlReadOptions *options, const char *text);
gboolean sl_read_options_parse_separator (SlReadOptions *options, const char *text);
gboolean sl_read_options_parse_decimal_mark (SlReadOptions *options, const char *text);

const char *sl_role_get_id (SlRole role);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlReadOptions, sl_read_options_clear)
