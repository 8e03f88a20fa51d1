#pragma once

#include "model/builder/sl-sampling.h"
#include "model/sl-model-private.h"
#include "model/sl-sequence.h"

/* The ends that closed nothing: how many, and the first in the file. */
typedef struct
{
  guint64 count;
  SlMark first;
} SlStrayEnds;

typedef struct
{
  SlVector spans;         /* SlRawSpan */
  SlVector instants;      /* SlRawSpan */
  SlVector marks;         /* SlMark */
  SlVector points;        /* SlFlowPoint of s, t and f */
  SlVector links;         /* SlFlowPoint of bind_id, in file order */
  SlVector closers;       /* SlCloser */
  SlVector band_ends;     /* guint32: where each band of an async lane ends among the spans */
  SlVector stack_samples; /* SlRawStackSample */
  SlProcess *sampled_process;
  SlStrayEnds strays;
  SlRange extent;
  guint64 n_unfinished;
  guint32 offshoot; /* the lane that a producer has split from it, or 0 */
  gboolean is_shown_empty;
} SlRawLane;

/* The thread that began an item of an async lane, for that thread's flows. */
typedef struct
{
  gint64 source;
  guint32 lane;
} SlAsyncOrigin;

typedef struct
{
  guint32 group;
  guint32 cpu;
} SlCpuKey;

/* A stack, by its innermost frame. */
typedef struct
{
  guint32 callers;
  guint32 name;
  guint32 place;
  guint32 depth;
} SlFrame;

struct _SlBuilder
{
  SlTrace *trace;
  const SlProducer *const *producers;
  SlVector lanes;         /* SlRawLane, by lane number */
  SlVector series;        /* SlVector of SlSample, by series number */
  SlVector asyncs;        /* SlAsyncMark */
  SlVector metas;         /* SlMeta */
  SlVector async_origins; /* SlAsyncOrigin */
  SlStrayEnds async_strays;
  SlVector scheduling;    /* SlSchedEvent, with tasks and CPUs numbered for all documents */
  SlVector tasks;         /* SlRawTask */
  SlInterner *cpus;       /* SlCpuKey */
  GPtrArray *cpu_groups;  /* by group: the process that holds its CPUs, or NULL */
  SlInterner *frames;     /* SlFrame; NULL until there is one */
  SlVector stack_samples; /* SlRawStackSample */
  gboolean has_cut_stacks;
  gboolean has_switches;
  gsize span_capacity; /* of the trace */
  gboolean keeps_text;
  gboolean skips_states;

  /* Where the next batch starts in the current document. */
  guint64 line;
  guint64 column;

  guint64 n_records;
  guint64 extra_memory;
  guint64 memory_limit;
};

static inline SlRawLane *
sl_builder_get_lane (SlBuilder *builder, guint32 number)
{
  while (G_UNLIKELY (builder->lanes.len <= number))
    *sl_vector_push (&builder->lanes, SlRawLane) = (SlRawLane){ .extent = SL_RANGE_EMPTY };
  return &sl_vector_at (&builder->lanes, SlRawLane, number);
}

static inline guint32
sl_builder_intern (SlBuilder *builder, const char *text)
{
  return sl_interner_add (builder->trace->tables.strings, text, strlen (text))->id;
}

static inline const SlFrame *
sl_builder_get_frame (SlBuilder *builder, guint32 stack)
{
  return sl_table_get (builder->frames, SlFrame, stack);
}

/* The callers that two stacks have in common. */
guint32 sl_builder_find_shared_stack (SlBuilder *builder, guint32 one, guint32 other);

void sl_stray_ends_add (SlStrayEnds *strays, const SlMark *first, guint64 count);

/* The stages of sl_builder_finish(), in order. */
gboolean sl_builder_is_in_capture_order (SlBuilder *builder);
gboolean sl_builder_retime (SlBuilder *builder, GError **error);
void sl_builder_pair_async (SlBuilder *builder);
void sl_builder_reserve_spans (SlBuilder *builder, gsize n_used, gsize count);

/* @spare, of bytes, is memory that one lane leaves to the next. */
void sl_raw_lane_pair (SlRawLane *lane, gboolean keep_closers, SlVector *spare);

void sl_builder_set_aside (SlBuilder *builder);
void sl_builder_measure_schedule (SlBuilder *builder);
void sl_builder_make_objects (SlBuilder *builder);
void sl_builder_separate_groups (SlBuilder *builder);
void sl_builder_settle_open_ends (SlBuilder *builder);
void sl_builder_mark_capture_order (SlBuilder *builder);
void sl_raw_lane_nest (SlRawLane *raw, SlThread *thread);
void sl_builder_bind_async (SlBuilder *builder);
void sl_builder_bind_aside (SlBuilder *builder);
void sl_builder_match_flows (SlBuilder *builder);
void sl_builder_name_tasks (SlBuilder *builder);
void sl_builder_add_schedule (SlBuilder *builder);
void sl_builder_add_stacks (SlBuilder *builder);
void sl_builder_find_main_range (SlBuilder *builder);
void sl_builder_derive (SlBuilder *builder);

/* When each of the builder's CPUs was recorded, from the sorted scheduling. */
SlRange *sl_builder_measure_recordings (SlBuilder *builder);

/* A saved file marks in this way where the recording of a CPU starts or ends. */
static inline gboolean
sl_sched_event_bounds_recording (const SlSchedEvent *event)
{
  return event->is_switch && event->state == SL_STATE_UNKNOWN && event->from == SL_NO_TASK &&
         event->to == SL_NO_TASK;
}

/* A switch between no threads shows an idle CPU, which may have nothing else in a saved range. */
static inline gboolean
sl_sched_event_shows_cpu (const SlSchedEvent *event)
{
  return event->is_switch && (event->to != SL_NO_TASK || event->from == SL_NO_TASK);
}

void sl_builder_sort_flows (SlBuilder *builder);

/* The processes and threads while they are being made. */
typedef struct
{
  SlBuilder *builder;
  SlTrace *trace;
  SlInterner *process_keys; /* numbered as the trace's processes are, before sorting */
  SlThread **threads;       /* by lane number */
} SlObjects;

SlProcess *sl_objects_find_process (SlObjects *objects, guint group, SlId pid, gboolean create);

/* Gives a thread without a name one, and adds what its role says. */
void sl_thread_complete_name (SlThread *thread);

/* Metadata applies before the last of these. */
void sl_objects_find_sampled (SlObjects *objects);
void sl_objects_find_homes (SlObjects *objects);
void sl_objects_add_tasks (SlObjects *objects);

/* A lane for the next @count items of the trace, which is not yet among the process's children. It
 * takes @name. */
SlThread *sl_process_add_states (SlProcess *process,
                                 const SlLaneRole *role,
                                 char *name,
                                 guint32 count);

/* Offers a sequence of items to a thread's flow points. */
void sl_raw_lane_bind (SlRawLane *raw,
                       const SlSpan *spans,
                       const guint64 *sequence,
                       gsize count,
                       gboolean is_async);

static inline void
sl_raw_span_begin (SlRawSpan *span, const SlMark *mark, guint32 lane)
{
  span->start = mark->time;
  span->end = SL_OPEN_END;
  span->source = mark->source;
  span->traits = mark->traits;
  span->name = mark->name;
  span->flags = SL_SPAN_UNFINISHED | (mark->linked ? SL_SPAN_LINKED : 0);
  span->lane = lane;
}

static inline void
sl_raw_span_finish (SlRawSpan *span, gint64 end)
{
  span->end = end;
  span->flags = (span->flags & SL_SPAN_LINKED) | SL_SPAN_PAIRED;
}
