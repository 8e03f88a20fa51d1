#pragma once

#include <pthread.h>

#include "analysis/build/sl-build.h"
#include "analysis/sl-ranking.h"

#define SL_NO_CHAIN G_MAXUINT32

typedef struct
{
  guint32 includer; /* a chain's number, or SL_NO_CHAIN */
  guint32 header;   /* a name's number */
} SlChainKey;

/* Rows that are found by the number of their name. */
typedef struct
{
  GArray *rows;
  GArray *places; /* guint32 for each name: its row plus one, or 0 */
} SlRowTable;

struct _SlBuild
{
  SlInterner *names;
  SlInterner *chain_keys;

  pthread_mutex_t lock; /* for all below, while traces are added */
  SlAxis axis;
  SlCompile sums;
  GArray *compiles;
  GPtrArray *file_names;
  SlRowTable tables[SL_N_SUBJECTS];
  SlRanking slowest;
  GArray *chains; /* SlChain, by the number of its key */

  GHashTable *chains_by_header; /* from an interned name to a GPtrArray */
};

const SlInterned *sl_build_intern (SlBuild *build, const char *name);
void sl_row_table_add (SlRowTable *table, guint32 name, const SlBuildRow *part);
void sl_build_rank_chains (SlBuild *build);
