#pragma once

#include "model/sl-trace.h"

/* The objects' fields, for the builder to fill. Nothing outside the model includes this. */

struct _SlTrace
{
  GObject parent_instance;

  SlTables tables;
  SlAxis axis;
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
  gboolean is_in_capture_order;
};

struct _SlProcess
{
  GObject parent_instance;

  SlTrace *trace;
  SlId pid;
  guint group;
  gint64 sort_index;
  char *id;
  char *name;
  const SlPart *named_by;
  const char *labels;
  gint64 open_end;
  gboolean is_in_capture_order;
  GPtrArray *threads;
  GPtrArray *counters;
};

struct _SlThread
{
  GObject parent_instance;

  SlProcess *process;
  SlId tid;
  guint index;
  guint raw_lane;
  gint64 sort_index;
  char *id;
  char *name;
  const SlPart *named_by;
  SlLane lane;
  SlVector closers; /* SlCloser, sorted */
};

struct _SlCounter
{
  GObject parent_instance;

  SlProcess *process;
  const SlSeriesKey *key;
  guint index;
  const char *name;
  const char *series;
  char *title;
  SlVector samples;
  double min;
  double max;
};
