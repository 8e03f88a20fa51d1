#include "chart/sl-trace-index.h"

#include <math.h>

#include "base/sl-parallel.h"
#include "chart/sl-levels.h"
#include "model/sl-coverage.h"

#define FLOWS_PER_BLOCK 256
#define FLOWS_LOOKED_AT 16384

typedef struct
{
  gint64 start;
  gint64 end;
  double low;
  double high;
  double last_value;
  guint32 last;
  guint32 peak;
} ValueRun;

struct _SlTraceIndex
{
  SlTrace *trace;
  double *busy_shares;
  GHashTable *state_shares; /* by thread */
  ValueRun **value_runs;    /* by counter */
  SlVector flow_blocks;     /* SlRange */
};

static inline ValueRun
run_for_sample (const SlSample *samples, gsize index)
{
  const SlSample *sample = &samples[index];
  gboolean is_gap = isnan (sample->value);

  return (ValueRun){ sample->time,
                     sample->time,
                     is_gap ? INFINITY : sample->value,
                     is_gap ? -INFINITY : sample->value,
                     sample->value,
                     (guint32) index,
                     (guint32) index };
}

static void
extend_run (ValueRun *run, ValueRun next)
{
  run->peak = next.high > run->high ? next.peak : run->peak;
  run->low = MIN (run->low, next.low);
  run->high = MAX (run->high, next.high);
  run->end = next.end;
  run->last_value = next.last_value;
  run->last = next.last;
}

/* A gap may start outside the trace's range, where nothing can be projected. */
static const SlSample *
get_samples_in_trace (const SlTraceIndex *self, SlCounter *counter, gsize *first, gsize *count)
{
  SlRange range = sl_trace_get_range (self->trace);
  const SlSample *samples = sl_counter_get_samples (counter, count);

  *first = sl_counter_count_until (counter, range.start - 1);
  *count = sl_counter_count_until (counter, range.end) - *first;
  return samples + *first;
}

static void
index_counter (gsize index, guint worker, gpointer data)
{
  SlTraceIndex *self = data;
  gsize skipped;
  gsize count;
  const SlSample *samples = get_samples_in_trace (
      self, sl_trace_get_counters (self->trace)->pdata[index], &skipped, &count);
  SlLevels levels = sl_levels_for_leaves (count);
  ValueRun *runs = self->value_runs[index] =
      sl_alloc_array (sl_levels_get_size (&levels), sizeof *runs);

  for (gsize i = 0; levels.n_levels > 0 && i < count; i++)
    if (i % SL_LEAVES_PER_NODE == 0)
      runs[i / SL_LEAVES_PER_NODE] = run_for_sample (samples, i);
    else
      extend_run (&runs[i / SL_LEAVES_PER_NODE], run_for_sample (samples, i));
  for (guint level = 1; level < levels.n_levels; level++)
    for (gsize node = levels.starts[level]; node < levels.starts[level + 1]; node++)
      {
        gsize child;
        gsize last;

        sl_levels_get_children (&levels, level, node, &child, &last);
        for (runs[node] = runs[child++]; child < last; child++)
          extend_run (&runs[node], runs[child]);
      }
}

static SlRange
get_flow_range (const SlFlow *flow)
{
  return (SlRange){ MIN (flow->start, flow->end), MAX (flow->start, flow->end) };
}

static void
index_flows (SlTraceIndex *self)
{
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);

  for (gsize i = 0; i < count; i++)
    {
      SlRange range = get_flow_range (&flows[i]);

      if (i % FLOWS_PER_BLOCK == 0)
        *sl_vector_push (&self->flow_blocks, SlRange) = range;
      sl_range_include (&sl_vector_last (&self->flow_blocks, SlRange), range.start, range.end);
    }
}

static void
index_states (SlTraceIndex *self)
{
  const GPtrArray *threads = sl_trace_get_threads (self->trace);
  SlStateShares *shares;

  self->state_shares =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) sl_state_shares_free);
  for (guint i = 0; i < threads->len; i++)
    if ((shares = sl_state_shares_new (self->trace, threads->pdata[i])) != NULL)
      g_hash_table_insert (self->state_shares, threads->pdata[i], shares);
}

const SlStateShares *
sl_trace_index_get_state_shares (const SlTraceIndex *self, SlThread *thread)
{
  return g_hash_table_lookup (self->state_shares, thread);
}

SlTraceIndex *
sl_trace_index_new (SlTrace *trace)
{
  SlTraceIndex *self = g_atomic_rc_box_new0 (SlTraceIndex);

  self->trace = g_object_ref (trace);
  self->busy_shares = sl_busy_shares_new (trace, sl_trace_get_main_range (trace), NULL);
  self->value_runs = g_new (ValueRun *, sl_trace_get_counters (trace)->len);

  sl_parallel_for (sl_trace_get_counters (trace)->len, index_counter, self);
  index_flows (self);
  index_states (self);
  return self;
}

SlTraceIndex *
sl_trace_index_ref (SlTraceIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
index_clear (gpointer data)
{
  SlTraceIndex *self = data;

  for (guint i = 0; i < sl_trace_get_counters (self->trace)->len; i++)
    g_free (self->value_runs[i]);
  g_free (self->value_runs);
  g_free (self->busy_shares);
  g_hash_table_unref (self->state_shares);
  sl_vector_clear (&self->flow_blocks);
  g_object_unref (self->trace);
}

void
sl_trace_index_unref (SlTraceIndex *self)
{
  g_atomic_rc_box_release_full (self, index_clear);
}

const double *
sl_trace_index_get_busy_shares (const SlTraceIndex *self)
{
  return self->busy_shares;
}

typedef struct
{
  const SlProjection *projection;
  SlValueColumn *columns;
  const SlSample *samples;
  gsize n_skipped;
  gsize n_samples;
  const ValueRun *runs;
  SlLevels levels;
  int n_filled;
  SlValueColumn held;
} Walk;

static int
column_of (const Walk *walk, gint64 time)
{
  double x = sl_project (walk->projection, time);

  return (int) CLAMP (floor (x - (x >= walk->projection->n_columns ? 1e-6 : 0)), -1,
                      walk->projection->n_columns);
}

static void
hold_until (Walk *walk, int column)
{
  for (; walk->n_filled <= MIN (column, walk->projection->n_columns - 1); walk->n_filled++)
    walk->columns[walk->n_filled] = walk->held;
}

static void
add_run (Walk *walk, const ValueRun *run)
{
  int index = column_of (walk, run->end);

  hold_until (walk, index);
  if (index >= 0 && index < walk->projection->n_columns)
    {
      SlValueColumn *column = &walk->columns[index];

      column->peak = run->high >= column->high ? walk->n_skipped + run->peak : column->peak;
      column->low = MIN (column->low, run->low);
      column->high = MAX (column->high, run->high);
    }
  walk->held = isnan (run->last_value) ? (SlValueColumn){ INFINITY, -INFINITY, 0 }
                                       : (SlValueColumn){ run->last_value, run->last_value,
                                                          walk->n_skipped + run->last };
}

static void
add_samples (Walk *walk, gsize first)
{
  for (gsize i = first; i < MIN (first + SL_LEAVES_PER_NODE, walk->n_samples); i++)
    {
      ValueRun run = run_for_sample (walk->samples, i);

      add_run (walk, &run);
    }
}

static void
visit (Walk *walk, guint level, gsize first, gsize last)
{
  const SlProjection *projection = walk->projection;

  for (gsize node = first; node < last && walk->runs[node].start <= projection->range.end; node++)
    {
      const ValueRun *run = &walk->runs[node];
      gsize first_child;
      gsize last_child;

      if (run->end < projection->range.start ||
          (double) (run->end - run->start) * projection->columns_per_tick <= 1)
        add_run (walk, run);
      else if (level == 0)
        add_samples (walk, node * SL_LEAVES_PER_NODE);
      else
        {
          sl_levels_get_children (&walk->levels, level, node, &first_child, &last_child);
          visit (walk, level - 1, first_child, last_child);
        }
    }
}

void
sl_trace_index_sample_counter (const SlTraceIndex *self,
                               SlCounter *counter,
                               const SlProjection *projection,
                               SlValueColumn *columns)
{
  const SlValueColumn gap = { INFINITY, -INFINITY, 0 };
  Walk walk = { projection, columns, .runs = self->value_runs[sl_counter_get_index (counter)],
                .held = gap };
  gsize size;

  walk.samples = get_samples_in_trace (self, counter, &walk.n_skipped, &walk.n_samples);
  walk.levels = sl_levels_for_leaves (walk.n_samples);
  size = sl_levels_get_size (&walk.levels);
  if (size > 0)
    visit (&walk, walk.levels.n_levels - 1, size - 1, size);
  else
    add_samples (&walk, 0);
  hold_until (&walk, column_of (&walk, sl_trace_get_range (self->trace).end));
  walk.held = gap;
  hold_until (&walk, projection->n_columns);
}

static gboolean
crosses (SlRange one, SlRange other)
{
  return one.start <= other.end && one.end >= other.start;
}

/* Strides are powers of two, so that the same arrows stay while the view moves. */
static gsize
get_stride (gsize count, gsize limit)
{
  return count <= limit ? 1 : (gsize) 1 << g_bit_storage ((count - 1) / limit);
}

gboolean
sl_trace_index_find_flows (const SlTraceIndex *self, SlRange range, gsize limit, SlVector *found)
{
  const SlRange *blocks = self->flow_blocks.data;
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (self->trace, &count);
  gsize n_candidates = 0;
  gsize n_kept = 0;
  gsize stride;

  for (gsize block = 0; block < self->flow_blocks.len; block++)
    n_candidates += crosses (blocks[block], range) ? FLOWS_PER_BLOCK : 0;
  stride = get_stride (n_candidates, FLOWS_LOOKED_AT);
  for (gsize i = 0; i < count; i += stride)
    if (!crosses (blocks[i / FLOWS_PER_BLOCK], range))
      i += MAX (stride, FLOWS_PER_BLOCK) - stride;
    else if (crosses (get_flow_range (&flows[i]), range))
      *sl_vector_push (found, gsize) = i;

  stride *= get_stride (found->len, limit);
  for (gsize i = 0; i < found->len && n_kept < 2 * limit; i++)
    if (sl_vector_at (found, gsize, i) % stride == 0)
      sl_vector_at (found, gsize, n_kept++) = sl_vector_at (found, gsize, i);
  found->len = n_kept;
  return stride == 1;
}
