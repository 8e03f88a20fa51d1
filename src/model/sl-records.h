#pragma once

#include "base/sl-vector.h"
#include "model/sl-document.h"
#include "model/sl-id.h"
#include "model/sl-span.h"
#include "model/sl-types.h"

/* Events as the decoder hands them to the builder: numbers only, not yet paired or sorted. Each
 * record starts with its time, which is what sl_sort_order() sorts by. */

/* The numbering that all records of a trace share. */
typedef struct
{
  SlInterner *strings;
  SlInterner *traits; /* SlTraits */
  SlInterner *lanes;  /* SlLaneKey */
  SlInterner *series; /* SlSeriesKey */
  SlInterner *spaces; /* SlIdSpace */
} SlTables;

typedef enum
{
  SL_LANE_GROUP,     /* it holds other lanes */
  SL_LANE_INTERVALS, /* and instants */
  SL_LANE_STATES, /* spans in one row, which say how things stand and do not count as intervals */
  SL_LANE_STACKS, /* the frames of sampled stacks, which do not count as intervals either */
  SL_LANE_COUNTER,
} SlLaneKind;

/* A lane that a producer adds to those of the file. One of states is made anew at each load, and
 * stands first in its process. One of intervals takes those of a thread that are not work. */
typedef struct
{
  const char *id;
  const char *title;     /* marked with N_(). For intervals, %s is the thread's name; or NULL */
  const char *listed_as; /* for states: what `list` calls each, if they are worth listing */
} SlLaneRole;

typedef struct
{
  SlId pid;
  SlId tid; /* of an async lane, its name. Async marks that give such a lane go on it */
  const SlLaneRole *role;
  guint32 group;
  guint32 is_async;
} SlLaneKey;

typedef struct
{
  SlId pid;
  SlId id;
  guint32 group;
  guint32 has_id;
  guint32 name;
  guint32 series;
} SlSeriesKey;

/* Flow and async ids match only within one space. */
typedef struct
{
  SlId pid; /* if is_local */
  guint32 is_local;
  guint32 group;
  guint32 category;
  guint32 scope;
} SlIdSpace;

/* The end of an interval that runs to the end of the trace, until that is known. */
#define SL_OPEN_END G_MAXINT64

typedef struct
{
  gint64 start;
  gint64 end;
  guint64 source : 40;
  guint64 traits : 24;
  guint32 name : 28;
  guint32 flags : 4;
  guint32 lane;
} SlRawSpan;

typedef enum
{
  SL_MARK_BEGIN,
  SL_MARK_END,
  SL_MARK_ENDLESS, /* an X without a duration, which no E closes */
  SL_MARK_STEP,    /* an async instant */
} SlMarkKind;

typedef struct
{
  gint64 time;
  guint64 source : 40;
  guint64 traits : 24;
  guint32 name : 28;
  guint32 kind : 3;
  guint32 linked : 1;
  guint32 line; /* of an end, for the warning if it closes nothing */
} SlMark;

typedef struct
{
  SlMark mark;
  guint32 lane;
} SlLaneMark;

typedef struct
{
  SlMark mark;
  SlId id;
  guint32 space;
  guint32 lane;
  guint32 ordinal; /* the event's number in its document; it may wrap */
  guint16 on_thread;
  guint16 has_plain_id; /* an end then prefers a begin of its own process */
} SlAsyncMark;

typedef enum
{
  SL_POINT_START,
  SL_POINT_STEP,
  SL_POINT_FINISH,
  SL_POINT_FINISH_AT_NEXT,
  SL_POINT_LINK_IN,
  SL_POINT_LINK_OUT,
  SL_POINT_LINK_THROUGH,
} SlPointKind;

typedef struct
{
  gint64 time;
  SlId id;
  guint64 source : 40;
  guint64 space : 24;
  guint32 name : 28;
  guint32 kind : 4;
  guint32 place; /* its lane; once bound, its item or SL_NO_ITEM */
} SlFlowPoint;

typedef struct
{
  SlSample sample;
  guint32 series;
} SlSeriesSample;

typedef enum
{
  SL_META_PROCESS_NAME,
  SL_META_PROCESS_LABELS,
  SL_META_PROCESS_SORT_INDEX,
  SL_META_THREAD_NAME,
  SL_META_THREAD_SORT_INDEX,
} SlMetaKind;

typedef struct
{
  gint64 value; /* a string number or a sort index */
  SlMetaKind kind;
  guint32 lane;
  const SlPart *part; /* the builder sets it */
} SlMeta;

/* One of clang's own sums. */
typedef struct
{
  gint64 duration;
  gint64 count;
  guint64 source;
  guint32 name;
} SlTotal;

/* What an interval's arguments say of its ties: GPU work shares an id with its launch, and a
 * collective belongs to a group of processes. */
typedef struct
{
  guint64 source : 40;
  guint64 peers : 24; /* a string number */
  gint64 id;
} SlCorrelation;

#define SL_NO_TASK G_MAXUINT32

/* A CPU changes threads, or a thread is woken. Tasks are numbered within their document, and the
 * idle one is SL_NO_TASK. */
typedef struct
{
  gint64 time;
  guint64 source : 40;
  guint64 state : 8; /* the SlThreadState in which a switch leaves its first task */
  guint64 is_switch : 1;
  guint32 cpu;
  guint32 from; /* it stops running; or it wakes, unless an interrupt does */
  guint32 to;
} SlSchedEvent;

/* A thread that the scheduler knows. Names are string numbers, or 0. */
typedef struct
{
  guint32 lane; /* that its work has or would have */
  guint32 name;
  guint32 process_name;
  gboolean is_scheduled;
  gboolean has_process; /* else its pid is its tid */
  gboolean is_kernel;
  SlProcess *home; /* the builder sets it */
} SlRawTask;

/* Where the event that ended a paired interval is. */
typedef struct
{
  gint64 source;
  guint64 end_source;
} SlCloser;

typedef struct
{
  SlCloser closer;
  guint32 lane;
} SlLaneCloser;

#define SL_N_PHASES 128

/* All that one stretch of text holds. Lines and ordinals count from the start of the stretch. */
typedef struct
{
  SlVector spans;          /* SlRawSpan */
  SlVector marks;          /* SlLaneMark */
  SlVector asyncs;         /* SlAsyncMark */
  SlVector points;         /* SlFlowPoint */
  SlVector samples;        /* SlSeriesSample */
  SlVector metas;          /* SlMeta */
  SlVector totals;         /* SlTotal */
  SlVector members;        /* SlMember */
  SlVector correlations;   /* SlCorrelation */
  SlVector scheduling;     /* SlSchedEvent */
  SlVector tasks;          /* SlRawTask */
  SlVector sync_points;    /* SlSyncPoint */
  SlVector closers;        /* SlLaneCloser, for spans that the reader has paired */
  SlVector profile_events; /* SlProfileEvent */
  SlProblems *problems;
  SlRange extent;
  SlRange undrawn_extent;
  guint64 n_events;
  guint64 n_lines;
  guint64 last_line_length;
  guint32 undrawn[SL_N_PHASES];
  gboolean is_wrapped;
  gboolean has_arguments; /* one of its drawn JSON events has any */
  guint64 n_instructions; /* Snitch's, and those of them whose time is their cycle */
  guint64 n_at_their_cycle;
} SlBatch;

/* Empties a batch, or readies one that is all zeros, and keeps its memory. */
void sl_batch_reset (SlBatch *batch);
void sl_batch_clear (SlBatch *batch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SlBatch, sl_batch_clear)

void sl_tables_init (SlTables *tables);
void sl_tables_clear (SlTables *tables);

#define sl_table_get(table, Type, id)                                                              \
  ((const Type *) (const void *) sl_interner_get ((table), (id))->bytes)
