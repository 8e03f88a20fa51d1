#pragma once

#include <pthread.h>

#include "analysis/build/sl-build.h"
#include "analysis/sl-ranking.h"

#define SL_NO_CHAIN G_MAXUINT32
#define SL_NO_INCLUDER G_MAXUINT32

/* A header is numbered by the name that is its key, and so is its row. */

typedef struct
{
  guint32 includer; /* a chain's number, or SL_NO_CHAIN */
  guint32 header;
} SlChainKey;

typedef struct
{
  guint32 includer; /* a header, or SL_NO_INCLUDER for the source file */
  guint32 header;
} SlEdgeKey;

/* One time that a compile reads a header. A compile's are in the order in which they begin. */
typedef struct
{
  guint32 edge;
  guint32 parent; /* the step that includes it, or SL_NO_INCLUDER */
} SlIncludeStep;

/* The parent of steps that come last and take no time, with a header for their edge: those that the
 * source file's text includes. */
#define SL_ONLY_NAMED (G_MAXUINT32 - 1)

static inline gsize
sl_count_read_steps (const SlIncludeStep *steps, gsize count)
{
  while (count > 0 && steps[count - 1].parent == SL_ONLY_NAMED)
    count--;
  return count;
}

/* Rows that are found by the number of their name. */
typedef struct
{
  GArray *rows;
  GArray *places; /* guint32 for each name: its row plus one, or 0 */
} SlRowTable;

typedef struct
{
  const SlInterned *name;
  gint64 self;
} SlCause;

struct _SlBuild
{
  SlInterner *names;
  SlInterner *chain_keys;
  SlInterner *edge_keys;
  SlInterner *trees; /* arrays of SlIncludeStep; compiles that read alike share one */

  pthread_mutex_t key_lock;
  GHashTable *keys; /* from the SlInterned of a spelling to that of its key */

  pthread_mutex_t lock; /* for all below, while traces are added */
  SlAxis axis;
  SlCompile sums;
  GArray *compiles;
  GPtrArray *file_names;
  GHashTable *files_by_job; /* from an SlItem to a file's number */
  SlRowTable tables[SL_N_SUBJECTS];
  SlRanking slowest;
  GArray *chains;   /* SlChain, by the number of its key */
  GArray *includes; /* SlInclude: by the number of its edge, and in the end those that are ranked */
  GPtrArray *own_times; /* by tree, a gint64 for each step: without the steps inside */
  GHashTable *causes;   /* from the name of a root to its sample */

  GHashTable *chains_by_header; /* from an interned name to a GPtrArray */
  GHashTable *labels;

  /* If it was read from a report whose lists were cut: what a row that is missing may have cost. */
  SlTimeSum floors[SL_N_SUBJECTS];
  SlTimeSum include_floor;
};

const SlInterned *sl_build_intern (SlBuild *build, const char *name);
void sl_row_table_add (SlRowTable *table, guint32 name, const SlBuildRow *part);

/* These need the lock. The second takes a compile's steps with their occurrences, and the third
 * returns an array for the SlCause of @root if that is its longest occurrence so far, else NULL. */
void sl_build_count_compile (SlBuild *build, const SlCompile *compile);
void sl_build_count_includes (SlBuild *build,
                              const SlIncludeStep *steps,
                              const SlOccurrence *occurrences,
                              gsize count);
GArray *sl_build_offer_root (SlBuild *build, const SlOccurrence *root);
void sl_root_sample_free (gpointer sample);

/* For finishing, while rows are still found by name. @families is by the row of a template. */
const char *sl_build_spell_header (SlBuild *build, guint32 header);
void sl_build_rank_chains (SlBuild *build);
void sl_build_group_causes (SlBuild *build, const SlInterned *const *families);
void sl_build_choose_includes (SlBuild *build);
void sl_build_find_savings (SlBuild *build);
void sl_build_rank_includes (SlBuild *build);
