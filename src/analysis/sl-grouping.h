#pragma once

#include "filter/sl-column.h"

/* Puts the items of a trace in groups that agree in some keys. It never changes. */
typedef struct
{
  GPtrArray *columns; /* SlColumn, one for each key */
  guint32 *codes;     /* by item, below n_groups */
  guint32 n_groups;
} SlGrouping;

/* NULL with any error of sl_trace_dup_column(), or if no event has one of the arguments. */
SlGrouping *sl_grouping_new (SlTrace *trace, const char *const *keys, SlJob *job, GError **error);
SlGrouping *sl_grouping_ref (SlGrouping *grouping);
void sl_grouping_unref (SlGrouping *grouping);

/* Orders the groups of two items by their values. */
int sl_grouping_compare (const SlGrouping *grouping, SlItem one, SlItem other);

/* Without a @grouping, items are grouped by name. */
static inline guint32
sl_grouping_get_code (const SlGrouping *grouping, const SlSpan *spans, SlItem item)
{
  return grouping != NULL ? grouping->codes[item] : spans[item].name;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlGrouping, sl_grouping_unref)
