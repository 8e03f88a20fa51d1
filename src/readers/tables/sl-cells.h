#pragma once

#include "readers/sl-conversion.h"

/* Reads cells for a converter. Each returns FALSE after it has reported why the row, or that part
 * of it, is skipped. A number that could be read in two ways ends the conversion. */

gboolean sl_cells_read_time (SlConversion *conversion,
                             const SlRow *row,
                             guint column,
                             gint64 *ticks);

/* The same for a column whose unit is not the conversion's. */
gboolean sl_cells_read_time_in (SlConversion *conversion,
                                const SlRow *row,
                                guint column,
                                SlUnit unit,
                                gint64 *ticks);

/* Reports the cell, or the row if that is empty. Returns FALSE. */
gboolean sl_cells_skip (SlConversion *conversion,
                        const SlRow *row,
                        guint column,
                        const char *message);
gboolean sl_cells_check_order (SlConversion *conversion, const SlRow *row, SlRange times);

/* Reads the start and the end, and checks their order. */
gboolean sl_cells_read_span (SlConversion *conversion,
                             const SlRow *row,
                             guint start_column,
                             guint end_column,
                             SlEmittedInterval *interval);

/* A counter's value, as JSON. NaN is a gap, and becomes null. */
gboolean sl_cells_read_value (SlConversion *conversion,
                              const SlRow *row,
                              guint column,
                              SlNumber *value);

gboolean sl_cells_read_hart (SlConversion *conversion,
                             const SlRow *row,
                             guint column,
                             SlEmittedId *hart);

/* Adds a Snitch region, whose tid is its hart. */
void sl_cells_add_region (SlConversion *conversion, const SlEmittedInterval *region);

/* For telling a table's form: whether the cell could be a hart's id. */
gboolean sl_cells_is_hart (const SlRow *row, guint column);

/* More cells than names means that a separator has moved the columns. */
gboolean sl_cells_check_width (SlConversion *conversion, const SlRow *row, const SlRow *header);

/* A spreadsheet's row of totals has no name or starts with "Total", and its times are the sums of
 * those above. */
gboolean sl_cells_check_not_total (SlConversion *conversion,
                                   const SlRow *row,
                                   gboolean lacks_name,
                                   SlRange times);

/* Gives a cell that is not empty as an argument: a number if it is one, and else text. */
void sl_cells_give_argument (SlLookup *lookup, SlDecimalMark mark, SlSlice key, SlSlice cell);

/* Gives the value of a sample, whose @cell sl_cells_read_value() has accepted. */
void sl_cells_give_value (SlLookup *lookup, SlDecimalMark mark, SlSlice cell);
