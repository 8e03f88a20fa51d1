#pragma once

#include "model/sl-counter.h"
#include "model/sl-lane.h"
#include "model/sl-process.h"
#include "model/sl-producer.h"
#include "model/sl-thread.h"

/* A built trace never changes, so any thread may read it. Whatever a getter returns belongs to the
 * trace. Make one with SlRecipe. */

typedef struct
{
  guint64 events; /* all that were read, metadata too */
  guint64 intervals;
  guint64 unfinished;
  guint64 instants;
  guint64 counter_samples;
  guint64 stack_samples;
  guint64 flows;
  guint64 loose_flow_points;    /* that are part of no arrow */
  guint64 undrawn[SL_N_PHASES]; /* by phase letter */
} SlCounts;

SlAxis sl_trace_get_axis (SlTrace *trace);

/* From the first start to the last end of what is drawn. Its length fits a gint64. */
SlRange sl_trace_get_range (SlTrace *trace);

/* The range without stray times that lie far from all the others. Views open on it. */
SlRange sl_trace_get_main_range (SlTrace *trace);

/* Whether all its times only number events, so that it has no length. */
gboolean sl_trace_is_in_capture_order (SlTrace *trace);
/* Whether one of its files has, or may get, more than was read. */
gboolean sl_trace_is_partial (SlTrace *trace);

const SlCounts *sl_trace_get_counts (SlTrace *trace);
const SlProblems *sl_trace_get_problems (SlTrace *trace);

/* SlUndrawn of all its documents, the most frequent first. */
GArray *sl_trace_dup_undrawn (SlTrace *trace);

/* What its documents say. One that was moved has lost its calendar. */
SlPresentation sl_trace_get_presentation (SlTrace *trace);

/* SlPart, at least one. */
const GPtrArray *sl_trace_get_parts (SlTrace *trace);

/* The name of its first file, without the folder. */
char *sl_trace_dup_name (SlTrace *trace);

/* Whether @producer wrote any of its documents. */
gboolean sl_trace_has_producer (SlTrace *trace, const SlProducer *producer);

/* That of the document which holds the span's event. */
const SlProducer *sl_trace_get_producer (SlTrace *trace, const SlSpan *span);

/* In display order, but lanes of states and stacks come last. Threads and counters are those of all
 * processes.
 */
const GPtrArray *sl_trace_get_processes (SlTrace *trace);
const GPtrArray *sl_trace_get_threads (SlTrace *trace);
const GPtrArray *sl_trace_get_counters (SlTrace *trace);

/* The process that holds the results of queries, or NULL. */
SlProcess *sl_trace_find_results (SlTrace *trace);

/* The top of its tree of SlLane, which is its processes. */
GListModel *sl_trace_list_lanes (SlTrace *trace);

/* Of all pids and tids that are whole numbers, also in events that are not drawn. */
__int128_t sl_trace_find_largest_id (SlTrace *trace);

/* Every interval and instant, thread after thread. An SlItem is an index into this. */
const SlSpan *sl_trace_get_spans (SlTrace *trace);
SlItem sl_trace_get_n_items (SlTrace *trace);
SlThread *sl_trace_get_thread_of (SlTrace *trace, SlItem item);

/* The interval around @item, also for an instant. SL_NO_ITEM if there is none. */
SlItem sl_trace_find_parent (SlTrace *trace, SlItem item);

/* By item, the number of intervals around it. */
guint32 *sl_trace_dup_depths (SlTrace *trace);

/* The items from here on are states or frames, which have no event of their own. */
SlItem sl_trace_get_first_state (SlTrace *trace);

/* Where the event that ended @item is. FALSE if none did, or the text was not kept. */
gboolean sl_trace_get_end_source (SlTrace *trace, SlItem item, guint64 *source);

/* Instants of process or global scope, sorted by time. */
const SlItem *sl_trace_get_wide_instants (SlTrace *trace, gsize *count);

/* Sorted by start. */
const SlFlow *sl_trace_get_flows (SlTrace *trace, gsize *count);

/* Sorted by their work. */
const SlLaunch *sl_trace_get_launches (SlTrace *trace, gsize *count);

/* Both return NULL if there is none. @hint starts at 0, and speeds up a run of searches. */
const SlLaunch *sl_trace_find_launch (SlTrace *trace, SlItem work, gsize *hint);
const SlCorrelation *sl_trace_find_correlation (SlTrace *trace, SlItem item, gsize *hint);

/* The name under which the like of @name share a colour and a box of the flame graph. */
guint32 sl_trace_get_family (SlTrace *trace, guint32 name);
gboolean sl_trace_has_families (SlTrace *trace);

/* The span's name as its file has it. A producer may have added to it. */
const char *sl_trace_get_written_name (SlTrace *trace, const SlSpan *span);

/* clang's "Total" records, in file order. */
const SlTotal *sl_trace_get_totals (SlTrace *trace, gsize *count);

/* String and traits numbers differ from one load to the next, and not all are in use. */
const char *sl_trace_get_string (SlTrace *trace, guint32 number);
guint32 sl_trace_get_n_strings (SlTrace *trace);
gboolean sl_trace_find_string (SlTrace *trace, const char *text, guint32 *number);
const SlTraits *sl_trace_get_traits (SlTrace *trace, guint32 number);
guint32 sl_trace_get_n_traits (SlTrace *trace);
const char *sl_trace_get_category (SlTrace *trace, const SlSpan *span);

/* Empty unless its producer says what intervals are about. */
const char *sl_trace_get_detail (SlTrace *trace, const SlSpan *span);
guint32 sl_trace_get_detail_number (SlTrace *trace, const SlSpan *span);
