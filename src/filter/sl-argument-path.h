#pragma once

#include "filter/sl-datum.h"
#include "filter/sl-sweep.h"

/* A path, such as grid[0] or shape.rows, leads to a value among an item's arguments. The keys on it
 * may hold any character. */

/* The value's kind, with its text in @text. Equal numbers get the same text, and null is nothing.
 * An item's end event wins over its own. */
SlDatumKind sl_argument_find (const SlSweeper *sweeper,
                              SlItem item,
                              const char *path,
                              GString *text);

/* The same for one value of sl-json.h. */
SlDatumKind sl_argument_decode (SlSlice value, GString *text);

/* The datum of such a kind and text. */
SlDatum sl_argument_get_datum (SlDatumKind kind, const char *text);

/* Calls @visit with each value below the JSON @value, a list or object before what it holds. Their
 * paths begin with what @path has. */
typedef void (*SlPathVisitor) (const char *path, SlSlice value, gpointer data);
void sl_arguments_walk (SlSlice value, GString *path, SlPathVisitor visit, gpointer data);

/* The keys of the arguments that a sample of the intervals has, in natural order. */
GStrv sl_trace_dup_argument_keys (SlTrace *trace, SlJob *job);
