#pragma once

#include "base/sl-interner.h"
#include "base/sl-job.h"
#include "filter/sl-datum.h"
#include "filter/sl-key.h"
#include "model/sl-trace.h"

/* What each item of a trace has under one key, as a code into a dictionary of distinct values. It
 * never changes. Codes differ from one load to the next, but 0 is always nothing. */
typedef struct
{
  char *key;
  guint32 *codes;  /* by item */
  SlDatum *values; /* each has a text, but the first */
  guint32 n_values;
  SlInterner *texts;
} SlColumn;

/* The trace keeps the latest columns. Making one for an argument reads every event, which needs the
 * kept text. NULL if the job was cancelled, or past the memory limit. */
SlColumn *sl_trace_dup_column (SlTrace *trace, const char *key, SlJob *job, GError **error);

SlColumn *sl_column_ref (SlColumn *column);
void sl_column_unref (SlColumn *column);

/* Its memory, in bytes. */
guint64 sl_column_measure (const SlColumn *column, SlTrace *trace);

static inline SlDatum
sl_column_get (const SlColumn *column, SlItem item)
{
  return column->values[column->codes[item]];
}

/* FALSE, with a message, if it is of an argument that no event has. */
gboolean sl_column_check_presence (const SlColumn *column, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlColumn, sl_column_unref)
