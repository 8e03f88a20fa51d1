#pragma once

#include "analysis/sl-build.h"
#include "base/sl-job.h"

/* One side of a comparison: a trace, or else a finished build. It owns neither. */
typedef struct
{
  const char *name;
  SlTrace *trace;
  SlBuild *build;
  SlRange range; /* of the trace */
} SlRun;

typedef struct
{
  const char *name;
  SlSubject subject;
  SlCost before; /* all zeros where it is absent */
  SlCost after;
} SlChange;

static inline SlTimeSum
sl_change_get (const SlChange *change, gboolean of_total)
{
  return of_total ? change->after.total - change->before.total
                  : change->after.self - change->before.self;
}

/* One build's files, against the other's. */
typedef struct
{
  SlTimeSum length;     /* the compile time of those that both have */
  GPtrArray *unmatched; /* the names of the rest, sorted; NULL unless a side is a folder */
} SlSharedFiles;

/* Each list holds SlChange, by the size of the change in self time, descending, and then name. */
typedef struct
{
  SlAxis axis;
  gboolean is_build;       /* both sides are clang's */
  SlTimeSum before_length; /* of a build, its compile time */
  SlTimeSum after_length;
  SlSharedFiles before_files;
  SlSharedFiles after_files;
  GArray *names;                     /* the event names, or the templates and headers of a build */
  GArray *names_by_total;            /* the same, by the size of the change in total time */
  GArray *by_subject[SL_N_SUBJECTS]; /* only for a build */
  GStringChunk *strings;
} SlComparison;

/* Fails if the two cannot be compared, or the job was cancelled. */
SlComparison *sl_comparison_new (const SlRun *before,
                                 const SlRun *after,
                                 SlJob *job,
                                 GError **error);
void sl_comparison_free (SlComparison *comparison);

typedef struct
{
  const char *id;
  const char *title;
  const GArray *changes;
  gboolean is_by_total;
} SlChangeTable;

/* The tables that people are shown, in order. FALSE after the last. */
gboolean sl_comparison_get_table (const SlComparison *comparison,
                                  guint index,
                                  SlChangeTable *table);

/* For people: the two lengths and their difference, as a sentence. */
char *sl_comparison_describe (const SlComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlComparison, sl_comparison_free)
