#pragma once

#include "base/sl-job.h"
#include "model/sl-item-set.h"
#include "model/sl-trace.h"

typedef struct
{
  char *text; /* found anywhere, whatever its case */
  gboolean is_regex;
  gboolean in_arguments; /* in their keys and values too, which needs the kept text */
} SlQuery;

/* The intervals and instants whose name, or detail, matches. NULL if the expression is not
 * valid or the job was cancelled. */
SlItemSet *sl_search (SlTrace *trace, const SlQuery *query, SlJob *job, GError **error);

/* Tests single texts against a query. Any thread may use it. */
typedef struct _SlMatcher SlMatcher;

SlMatcher *sl_matcher_new (const SlQuery *query, GError **error);
void sl_matcher_free (SlMatcher *matcher);
gboolean sl_matcher_matches (const SlMatcher *matcher, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlMatcher, sl_matcher_free)
