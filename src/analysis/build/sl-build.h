#pragma once

#include "analysis/build/sl-subject.h"
#include "model/sl-scope.h"

/* Where the compiles of a C++ build spend their time. It keeps sums and no traces. Once finished
 * it never changes, and whatever a getter returns belongs to it. */
typedef struct _SlBuild SlBuild;

#define SL_BUILD_MAX_OCCURRENCES 1000
#define SL_BUILD_MAX_CHAINS 5
#define SL_BUILD_MAX_CAUSES 5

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

/* An include that a project's file makes, in all compiles. */
typedef struct
{
  const char *includer; /* NULL for source files */
  const char *header;
  const char
      *rival; /* another includer, which would keep the header; "" for a source file; or NULL */
  const char *file; /* where it takes longest */
  SlTimeSum self;   /* without the project's includes inside it, so that no time counts twice */
  SlTimeSum total;
  SlTimeSum saving; /* of the headers that no other known path leads to */
  guint n_files;
  SlOccurrence longest;
} SlInclude;

/* Traces are added from any threads and in any order, as far as they are in @scope. Each group
 * of a trace is a file, numbered from @first_file on, unless it has NULL among @names. So is each
 * job of a ninja build that holds a compile. */
SlBuild *sl_build_new (void);
void sl_build_add (SlBuild *build,
                   guint first_file,
                   const char *const *names,
                   SlTrace *trace,
                   SlScope scope);
void sl_build_finish (SlBuild *build);

/* The other way to make one: from sums, whose names are copied. It has no occurrences, chains or
 * causes. */
void sl_build_put_compile (SlBuild *build, SlAxis axis, SlCompile compile);
void sl_build_put_row (SlBuild *build, SlSubject subject, const char *name, SlCost cost);
void sl_build_put_include (SlBuild *build, SlInclude include);
void sl_build_settle (SlBuild *build);

/* The finished build of one trace, whose groups number the files. */
SlBuild *sl_build_new_for_trace (SlTrace *trace, SlScope scope);
SlBuild *sl_build_ref (SlBuild *build);
void sl_build_unref (SlBuild *build);

SlAxis sl_build_get_axis (SlBuild *build);
const SlCompile *sl_build_get_sums (SlBuild *build);

/* SlCompile, the slowest first. */
const GArray *sl_build_get_compiles (SlBuild *build);
const char *sl_build_get_file_name (SlBuild *build, guint file);

/* For a build of one trace: the file that holds @item. */
guint sl_build_find_file (SlBuild *build, SlTrace *trace, SlItem item);

/* SlInclude, by self time descending. */
const GArray *sl_build_get_includes (SlBuild *build);

/* The end of a header's path that tells it from the others. @header is one of the build's names. */
const char *sl_build_get_label (SlBuild *build, const char *header);

/* SlBuildRow: the families that the longest occurrence of a root spends most self time in. NULL if
 * it causes nothing. */
GArray *sl_build_dup_causes (SlBuild *build, const SlBuildRow *root);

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

/* For people: "a.h → b.h", by their labels. */
char *sl_chain_describe (const SlChain *chain, SlBuild *build);

/* The longest first, and then by place. */
int sl_occurrence_compare (gconstpointer a, gconstpointer b);

/* An SlOccurrence for each interval of @trace that counts in a row. Their names are the build's. */
GArray *sl_build_find_occurrences (SlBuild *build,
                                   SlSubject subject,
                                   const SlBuildRow *row,
                                   guint file,
                                   SlTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlBuild, sl_build_unref)
