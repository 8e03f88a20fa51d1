#pragma once

#include "readers/sl-format.h"
#include "readers/tables/sl-emitter.h"
#include "readers/tables/sl-table-reader.h"

/* What a converter works with: rows and cells in, events out. The first error ends the rows, so a
 * converter needs no error handling of its own. */
struct _SlConversion
{
  const SlFormat *format;
  const SlReadOptions *options;
  SlInput *input;
  SlJob *job;
  SlDocument *document;
  SlUnit unit; /* it may be changed before the first event */
  GError *error;

  SlTableHead *head; /* NULL unless it is a table */
  SlTableReader *reader;
  guint64 n_rows;
  guint64 n_held;
  guint64 n_made; /* events and held rows, before the latest row */
  guint64 memory_limit;
  SlTimeSum start_sum; /* of the rows so far, for telling a row of totals */
  SlTimeSum end_sum;
  guint64 n_summed;
  SlEmitter *emitter;
};

/* The document, with its text, that @format's converter makes of @input. */
SlDocument *sl_convert (SlInput *input,
                        const SlFormat *format,
                        const SlReadOptions *options,
                        SlJob *job,
                        GError **error);

/* For reading a table without making events of it. The end fails if @n_items is 0. */
void sl_conversion_begin (SlConversion *conversion,
                          SlInput *input,
                          const SlFormat *format,
                          const SlReadOptions *options,
                          SlJob *job);
SlDocument *sl_conversion_end (SlConversion *conversion, guint64 n_items, GError **error);

SlEmitter *sl_conversion_get_emitter (SlConversion *conversion);

/* FALSE after an error, also one of the emitter or a cancelled job. */
gboolean sl_conversion_is_running (SlConversion *conversion);

/* For a converter that keeps a row for later. Fails if @memory, for all of them, is too much. */
gboolean sl_conversion_hold (SlConversion *conversion, guint64 memory);

/* The message gets the file's name before it, and @line unless that is 0. */
void sl_conversion_fail (SlConversion *conversion, int code, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Reports what was skipped. Returns FALSE, for a caller that gives up on the row. */
gboolean sl_conversion_warn (SlConversion *conversion,
                             guint64 line,
                             SlSlice excerpt,
                             const char *message);

/* The same for what cost no event. */
void sl_conversion_note (SlConversion *conversion,
                         guint64 line,
                         SlSlice excerpt,
                         const char *message);

/* The rows from the table's start, each valid until the next call. The header is a copy. */
const SlRow *sl_conversion_next_row (SlConversion *conversion);
SlRow *sl_conversion_take_header (SlConversion *conversion);
