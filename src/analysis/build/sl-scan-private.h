#pragma once

#include "analysis/build/sl-build-private.h"
#include "analysis/build/sl-scope-roles.h"
#include "analysis/sl-cut-spans.h"

#define NO_SCOPE G_MAXUINT32

/* What is known of one of the trace's strings. */
typedef struct
{
  const SlInterned *shared;
  gboolean is_classified;
  gboolean names_source;
  SlTimeSum *phase; /* the figure that scopes of this name add to */
} Word;

typedef struct
{
  const SlInterned *name;
  const SlInterned *detail;
  SlRange range;
  gint64 self;
  SlItem item;
  SlSubject subject;
  guint32 row;  /* the number of the name that its row has */
  guint32 link; /* a header's chain; or the next instantiation of its root */
  gboolean is_root;
} Scope;

typedef struct
{
  SlBuild *build;
  SlTrace *trace;
  SlRange range;
  SlLaneSet *lanes;
  const SlItemSet *items; /* the scopes that get a row */
  guint next_job_file;
  Word *words;
  SlScopeRoles cast;

  /* The lane in hand. */
  const SlRows *rows;
  const SlScopeRole *roles;
  SlCutSpans cuts;
  guint32 *root_scopes; /* by item */

  /* The compile in hand. */
  SlCompile compile;
  const char *source; /* its path, if the trace says */
  SlVector scopes;
  SlVector headers; /* guint64: items that wait for their order */
  SlVector steps;
  SlVector readings; /* an SlOccurrence for each step */
} Scan;

static inline gboolean
is_template (SlSubject subject)
{
  return subject == SL_SUBJECT_TEMPLATE || subject == SL_SUBJECT_INSTANTIATION;
}

/* Adds the compile in hand to the build, and readies the scan for the next. */
void sl_scan_count_compile (Scan *self, const char *name);
