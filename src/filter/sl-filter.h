#pragma once

#include "base/sl-job.h"
#include "filter/sl-term.h"
#include "model/sl-item-set.h"
#include "model/sl-trace.h"

/* A parsed filter, in the language of docs/filters.md. It never changes. */

typedef enum
{
  SL_FILTER_REGEX = 1 << 0,        /* all of the text is one regular expression */
  SL_FILTER_IN_ARGUMENTS = 1 << 1, /* words are found in the keys and values of arguments too */
} SlFilterFlags;

typedef struct
{
  char *text;
  SlFilterFlags flags;
  GArray *terms; /* SlTerm */
} SlFilter;

/* A filter of items. NULL with a mistake. */
SlFilter *sl_filter_parse (const char *text, SlFilterFlags flags, GError **error);

/* One of other things, which have the NULL-terminated @fields. */
SlFilter *sl_filter_parse_for (const char *text, const char *const *fields, GError **error);

SlFilter *sl_filter_ref (SlFilter *filter);
void sl_filter_unref (SlFilter *filter);

static inline const SlTerm *
sl_filter_get_term (const SlFilter *filter, guint index)
{
  return &g_array_index (filter->terms, SlTerm, index);
}

/* Whether a thing passes, of which @accepts says whether it meets a term before negation. */
typedef gboolean (*SlTermTest) (const SlTerm *term, guint index, gconstpointer thing);
gboolean sl_filter_passes (const SlFilter *filter, SlTermTest accepts, gconstpointer thing);

/* For a filter that nothing passes: FALSE with a mistake if a word was meant as a keyword. */
gboolean sl_filter_check_unmet (const SlFilter *filter, GError **error);

/* Whether applying it needs the kept text. @filter may be NULL. */
gboolean sl_filter_reads_arguments (const SlFilter *filter);

/* The items that pass. NULL with a mistake that only the trace reveals, or with any error of
 * sl_trace_dup_column(). */
SlItemSet *sl_filter_apply (const SlFilter *filter, SlTrace *trace, SlJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlFilter, sl_filter_unref)
