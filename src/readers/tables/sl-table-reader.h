#pragma once

#include "io/sl-input.h"
#include "readers/tables/sl-row.h"

/* Splits text into rows as it streams by: RFC 4180 quoting, any line end, and no blank rows. A
 * quote that is not properly closed is ordinary text, so it cannot swallow the rows after it. */
typedef struct _SlTableReader SlTableReader;

#define SL_TABLE_MAX_COLUMNS 100000
#define SL_TABLE_MAX_ROW_SIZE ((gsize) 16 * 1000 * 1000)
#define SL_TABLE_MAX_QUOTED_SIZE ((gsize) 1 << 20)

/* Text that is not UTF-8 is reported to @problems. */
SlTableReader *sl_table_reader_new (SlInput *input,
                                    char separator,
                                    SlProblems *problems,
                                    SlJob *job);

/* For text that is all in memory. */
SlTableReader *sl_table_reader_new_for_text (SlSlice text, char separator);
void sl_table_reader_free (SlTableReader *reader);

/* The row is valid until the next call. NULL at the end, and on an error. */
SlRow *sl_table_reader_next (SlTableReader *reader, GError **error);

/* The row that starts @text, which is padded, for a reader without input. NULL if more text
 * might change it. */
SlRow *sl_table_reader_split (SlTableReader *reader, SlSlice text, gboolean is_all);

/* Reading fails if too much text passes without this being called. */
void sl_table_reader_note_use (SlTableReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlTableReader, sl_table_reader_free)
