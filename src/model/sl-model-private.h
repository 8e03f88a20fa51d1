#pragma once

#include "model/sl-schedule.h"
#include "model/sl-stacks.h"

/* The objects' fields, for the builder to fill. Nothing outside the model includes this. */

struct _SlTrace
{
  GObject parent_instance;

  SlTables tables;
  SlAxis axis;
  SlPresentation presentation;
  SlRange range;
  SlRange main_range;
  SlCounts counts;
  SlProblems *problems;
  GPtrArray *parts;
  GPtrArray *processes;
  GPtrArray *threads;
  GPtrArray *counters;
  SlSpan *spans;
  SlItem n_items;
  SlVector wide_instants;
  SlVector flows;
  SlVector totals;
  SlVector correlations; /* in file order */
  SlVector launches;     /* by work */
  SlVector tasks;        /* SlTask */
  GPtrArray *cpus;
  guint32 *state_links; /* for each scheduling item from the first state on, a task or a CPU */
  GHashTable *families; /* these two are from one string number to another */
  GHashTable *written_names;
  gboolean is_in_capture_order;
};

struct _SlLane
{
  GObject parent_instance;

  SlTrace *trace;
  SlLane *parent;
  GPtrArray *children;
  SlLaneKind kind;
  const SlLaneRole *role;
  char *name;
  const SlPart *named_by;
};

/* Takes @child. */
void sl_lane_adopt (SlLane *lane, SlLane *child);
GListModel *sl_lane_list_new (SlTrace *trace, const GPtrArray *lanes);

struct _SlProcess
{
  SlLane lane;

  SlId pid;
  guint group;
  SlSystemGroup system_group;
  double marked_time; /* in the intervals and samples of threads that the scheduler knows */
  gint64 sort_index;
  char *id;
  const char *labels;
  gboolean is_launched; /* Android starts its app during the trace */
  gint64 open_end;
  gboolean is_in_capture_order;
  GPtrArray *threads;
  GPtrArray *counters;
};

struct _SlThread
{
  SlLane lane;

  SlProcess *process;
  SlId tid;
  gboolean is_async;
  guint index;
  guint raw_lane;
  gint64 sort_index;
  char *id;
  char *own_name; /* if its role has changed that */
  const SlTask *task;
  SlRange recorded;   /* of a CPU */
  double marked_time; /* as for its process */
  SlRows rows;
  SlVector closers; /* SlCloser, sorted */
  SlVector samples; /* SlStackSample */
  const char *sampled_event;
};

struct _SlCounter
{
  SlLane lane;

  SlProcess *process;
  const SlSeriesKey *key;
  guint index;
  const char *name;
  const char *series;
  SlVector samples;
  double min;
  double max;
};
