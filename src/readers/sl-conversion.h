#pragma once

#include "readers/sl-emitter.h"
#include "readers/sl-format.h"
#include "readers/tables/sl-table-reader.h"

/* What a converter works with: text or rows in, events out. The first error ends the rows, so a
 * converter needs no error handling of its own. */
struct _SlConversion
{
  const SlFormat *format;
  const SlReadOptions *options; /* without the time base */
  const char *name;
  SlInput *input;
  SlJob *job;
  SlUnit unit;             /* it may be changed before the first event */
  gboolean is_unit_chosen; /* by the user */
  SlEmitter *emitter;
  SlReaderData layout; /* for the format's visit_arguments */
  SlProblems *problems;
  GError *error;

  const SlTableHead *head; /* NULL unless it is a table */
  SlTableReader *reader;
  gboolean is_partial;
  guint64 n_rows;
  guint64 n_held;
  guint64 n_made; /* events and held rows, before the latest row */
  guint64 memory_limit;
  SlTimeSum start_sum; /* of the rows so far, for telling a row of totals */
  SlTimeSum end_sum;
  guint64 n_summed;
};

/* A document, yet to be read, whose reader runs @format's converter. NULL if @input is no such
 * table. */
SlDocument *sl_converted_document_new (SlInput *input,
                                       const SlFormat *format,
                                       const SlReadOptions *options,
                                       GError **error);

/* For reading such a document without making events of it. The end fails if @n_items is 0. */
void sl_conversion_begin (SlConversion *conversion,
                          SlDocument *document,
                          SlInput *input,
                          SlUnit unit,
                          SlJob *job);
gboolean sl_conversion_end (SlConversion *conversion, guint64 n_items, GError **error);

/* For a table's visit_arguments: calls @visit with the row at @offset, which it may change. */
typedef void (*SlRowVisitor) (SlLookup *lookup, const SlTableHead *head, SlRow *row);

void sl_conversion_visit_row (SlLookup *lookup, guint64 offset, SlRowVisitor visit);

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
SlRow *sl_conversion_next_row (SlConversion *conversion);
SlRow *sl_conversion_take_header (SlConversion *conversion);
