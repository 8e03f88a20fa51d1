#pragma once

#include "analysis/build/sl-subject.h"
#include "model/sl-scope.h"

/* Where the compiles of a C++ build spend their time. It keeps sums and no traces. Once finished
 * it never changes, and whatever a getter returns belongs to it. */
typedef struct _SlBuild SlBuild;

#define SL_BUILD_MAX_OCCURRENCES 1000
#define SL_BUILD_MAX_CHAINS 5

/* The figures of one file, or their sums. */
typedef struct
{
  const char *name;
  guint file;
  guint64 size;
  guint64 events;
  guint64 template_count;
  SlTimeSum busy;
  SlTimeSum compile;
  SlTimeSum frontend;
  SlTimeSum backend;
  SlTimeSum templates; /* these two are unions */
  SlTimeSum headers;
} SlCompile;

typedef struct
{
  guint64 count;
  SlTimeSum total;
  SlTimeSum self;
} SlCost;

typedef struct
{
  const char *name;
  SlCost cost;
  guint first_file; /* it occurs in none outside these */
  guint last_file;
} SlBuildRow;

typedef struct
{
  const char *name; /* of its template, header or function, else of the event */
  guint file;
  SlItem item;
  SlRange range;
  gint64 self;
} SlOccurrence;

/* One way by which a header is reached. */
typedef struct _SlChain SlChain;

struct _SlChain
{
  const char *header;
  const SlChain *includer; /* NULL if the source file includes it */
  guint64 count;
  SlTimeSum total;
};

/* Traces are added from any threads and in any order, as far as they are in @scope. Each group
 * of a trace is a file, numbered from @first_file on, unless it has NULL among @names. */
SlBuild *sl_build_new (void);
void sl_build_add (SlBuild *build,
                   guint first_file,
                   const char *const *names,
                   SlTrace *trace,
                   SlScope scope);
void sl_build_finish (SlBuild *build);

/* The finished build of one trace, whose groups number the files. */
SlBuild *sl_build_new_for_trace (SlTrace *trace, SlScope scope);
SlBuild *sl_build_ref (SlBuild *build);
void sl_build_unref (SlBuild *build);

SlAxis sl_build_get_axis (SlBuild *build);
const SlCompile *sl_build_get_sums (SlBuild *build);

/* SlCompile, the slowest first. */
const GArray *sl_build_get_compiles (SlBuild *build);
const char *sl_build_get_file_name (SlBuild *build, guint file);

/* SlBuildRow, by total descending and then name. */
const GArray *sl_build_get_rows (SlBuild *build, SlSubject subject);

/* The same rows by count descending, in a new array. */
GArray *sl_build_dup_most_frequent (SlBuild *build, SlSubject subject);

/* SlOccurrence: the slowest single instantiations. */
const GArray *sl_build_get_slowest_instantiations (SlBuild *build);

/* The commonest SlChain that end in a row of SL_SUBJECT_HEADER. */
const GPtrArray *sl_build_get_chains (SlBuild *build, const SlBuildRow *header);

/* The headers that lead to the chain's own, outermost first, as a NULL-terminated array. */
const char **sl_chain_dup_includers (const SlChain *chain);

/* For people: "a.h → b.h", without folders. */
char *sl_chain_describe (const SlChain *chain);

/* The longest first, and then by place. */
int sl_occurrence_compare (gconstpointer a, gconstpointer b);

/* An SlOccurrence for each interval of @trace that counts in a row. Their names are the build's. */
GArray *sl_build_find_occurrences (SlBuild *build,
                                   SlSubject subject,
                                   const SlBuildRow *row,
                                   guint file,
                                   SlTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuild, sl_build_unref)
